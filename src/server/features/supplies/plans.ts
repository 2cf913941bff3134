import type { SupplyCause } from '../../../contract/alarms/faults';
import { canDo } from '../../../contract/commands/commands';
import type { Control } from '../../../contract/supplies/supplies';
import type { Circuit, Clock } from '../../../power-profile/supply/circuits';
import { linesOf } from '../../../power-profile/supply/circuits';
import { mayHaveForgotten } from '../../../power-profile/supply/limits';
import { planSite } from '../../../power-profile/supply/planner';
import type { Decision, SitePile } from '../../../power-profile/supply/site';
import { SYSTEM } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { updateRows } from '../../platform/db/bulk-writes';
import type { Row } from '../../platform/db/database';
import { endAlarm, openAlarmsOf, raiseAlarm } from '../alarms/store';
import { queueCommand } from '../commands/queue';
import type { PhaseLoad } from './loads';
import { loadsOf } from './loads';
import type { Member, Planning } from './members';
import { drawnAmpsOf } from './members';
import type { SupplyRow } from './trees';

// One tree's plan: what the planner decided, and how that is stored.

/** A write that could not be sent by then is planned afresh. */
const WRITE_LIFE_MS = 30_000;
/** Readings turn into amps at 220 V, so they may be a few per cent high. */
const OVERLOAD_SHARE = 1.06;

const PLANNED = ['commandId', 'planning', 'state', 'control', 'place', 'readyAtMs'] as const;

type Planned = Pick<Row<'supplyPiles'>, (typeof PLANNED)[number] | 'pileId'>;

interface PileUpdate {
  member: Member;
  values: Planned;
  write: Decision['write'];
  alarms: Map<SupplyCause, string>;
}

export interface TreePlan {
  root: SupplyRow;
  updates: PileUpdate[];
  loads: PhaseLoad[][];
  /** A write is under way, whose answer should be acted on at once. */
  isWaiting: boolean;
}

function controlOf({ row, planning }: Member, pile: SitePile, { memory }: Decision): Control {
  if (!canDo(row, 'setLimit') || (pile.isFixed && planning.failure?.wasRefused)) return 'none';
  if (row.linkId === null) return 'offline';
  if (memory.isUnruly) return 'unruly';
  if (pile.isClockWrong) return 'clockWrong';
  if (pile.reach === 'away' || pile.holding.fallbacks.includes(null)) return 'pending';
  return planning.failure?.wasRefused ? 'fallbackOnly' : 'full';
}

/** An alarm is a pile's, so an overload is laid on the pile that draws most, and stays there. */
function overloadsIn(
  tree: SupplyRow[],
  circuits: Circuit[],
  members: Member[],
  loads: PhaseLoad[][],
  nowMs: number,
): Map<Member, string> {
  const overloads = new Map<Member, string>();
  for (const [line, { phase, drawnAmps, otherAmps }] of loads.flat().entries()) {
    const { name, maxAmps } = tree[Math.floor(line / 3)] as SupplyRow;
    if (drawnAmps + otherAmps <= maxAmps * OVERLOAD_SHARE) continue;
    const weightOf = (member: Member): number =>
      member.planning.alarms.includes('overload') ? 1000 : (drawnAmpsOf(member, nowMs) ?? 0);
    const [worst] = members
      .filter((member) => linesOf(circuits, member).includes(line))
      .sort((a, b) => weightOf(b) - weightOf(a));
    if (worst) overloads.set(worst, `${name} ${phase}: ${drawnAmps + otherAmps} A > ${maxAmps} A`);
  }
  return overloads;
}

export function planTree(
  tree: SupplyRow[],
  circuits: Circuit[],
  members: Member[],
  piles: SitePile[],
  clock: Clock,
): TreePlan {
  const decisions = planSite({ ...clock, circuits, piles });
  const loads = loadsOf(circuits, members, clock);
  const isWaiting = decisions.some(({ write }) => write) || piles.some(({ reach }) => reach === 'busy');
  const overloads = overloadsIn(tree, circuits, members, loads, clock.nowMs);
  const updates = decisions.flatMap((decision, index): PileUpdate[] => {
    const [member, pile] = [members[index] as Member, piles[index] as SitePile];
    const { row, planning: before } = member;
    const { memory, write, state, place, readyAtMs, hasNoTurn, mayStart } = decision;
    const name = tree.find(({ id }) => id === row.supplyId)?.name ?? '';
    const causes: [SupplyCause, string | false | undefined][] = [
      // Limits that are on their way may put it right.
      ['overload', (!isWaiting || before.alarms.includes('overload')) && overloads.get(member)],
      ['ignoresLimit', memory.isUnruly && `${name}: ${memory.toldAmps} A`],
      // Its estimate moves with every car that comes, which is no news.
      [
        'planUnmet',
        (decision.isLate || (before.alarms.includes('planUnmet') && (state === 'queued' || state === 'slowed'))) &&
          name,
      ],
    ];
    const alarms = new Map(causes.filter((cause): cause is [SupplyCause, string] => !!cause[1]));
    // It may have lost its profiles, so it gets them again.
    const holding = memory.isUnruly && !before.memory.isUnruly ? mayHaveForgotten(before.holding) : before.holding;
    const planning: Planning = {
      ...before,
      holding,
      memory,
      hasNoTurn,
      mayStart,
      sent: write ?? before.sent,
      alarms: [...alarms.keys()],
    };
    const commandId = before.sent ? row.commandId : null;
    const values = {
      pileId: row.id,
      commandId,
      state,
      place,
      readyAtMs,
      control: controlOf(member, pile, decision),
      planning: JSON.stringify(planning),
    };
    return PLANNED.some((column) => values[column] !== row[column]) || write ? [{ member, values, write, alarms }] : [];
  });
  return {
    root: tree[0] as SupplyRow,
    updates,
    loads,
    isWaiting,
  };
}

/** Only when a cause comes or goes, so that an alarm which someone closed is not raised again at once. */
async function updateAlarms({ tx, atMs }: Change, { member: { row, planning }, alarms }: PileUpdate): Promise<void> {
  for (const [cause, detail] of alarms)
    if (!planning.alarms.includes(cause)) await raiseAlarm(tx, { pileId: row.id, cause, detail }, atMs);
  if (planning.alarms.every((cause) => alarms.has(cause))) return;
  for (const alarm of await openAlarmsOf(tx, row.id, 'supply'))
    if (!alarms.has(alarm.cause as SupplyCause)) await endAlarm(tx, alarm, atMs);
}

/** A write and the note that its pile may be holding it are stored together, before it is sent. */
export async function storePlan(change: Change, { root, updates }: TreePlan): Promise<void> {
  const current = change.tx
    .updateTable('supplies')
    .set({ round: root.round + 1 })
    .where('id', '=', root.id)
    .where('round', '=', root.round);
  if (!(await current.returning('id').executeTakeFirst())) return;
  const rows: Planned[] = [];
  for (const update of updates) {
    const { values, write: limit } = update;
    const target = { pileId: values.pileId, by: SYSTEM.name };
    const command =
      limit && (await queueCommand(change, target, { action: 'setLimit', limit }, { lifeMs: WRITE_LIFE_MS }));
    rows.push({ ...values, commandId: command?.id ?? values.commandId });
    await updateAlarms(change, update);
  }
  await updateRows(change.tx, 'supplyPiles', ['pileId'], [...PLANNED], rows);
}
