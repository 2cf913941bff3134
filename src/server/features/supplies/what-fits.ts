import { setImmediate as letOthersIn } from 'node:timers/promises';
import { DAY_MS } from '../../../calendar/business-time';
import { canDo } from '../../../contract/commands/commands';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/supplies/supplies';
import type { Replayed } from '../../../contract/supplies/supplies';
import { MOST_REPLAYED_PILES } from '../../../contract/supplies/supplies';
import type { Stay } from '../../../power-profile/supply/cars';
import { bestPhase, type Circuit } from '../../../power-profile/supply/circuits';
import type { ReplayOutcome } from '../../../power-profile/supply/replay';
import { type Replay, type ReplayedPile, replay } from '../../../power-profile/supply/replay';
import { isoOf } from '../../kernel/lists';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { branchNow } from './queries';
import { hoursOf, staysOf } from './site-piles';
import { allSupplies, branchOf, clockNow, findSupply, rootOf } from './trees';

/** Enough for a month, and for the habits before it. */
const STAYS_READ = 150;

/** A new pile is used like one of the present ones, but on other days, so that the two do not always come together. */
function withMorePiles(
  circuits: Circuit[],
  others: ReplayedPile[],
  piles: ReplayedPile[],
  count: number,
  { fromMs, toMs }: Pick<Replay, 'fromMs' | 'toMs'>,
): ReplayedPile[] {
  const all = [...others, ...piles];
  for (let index = 0; index < count; index++) {
    const model = piles[
      Math.floor((index * piles.length) / Math.min(count, piles.length)) % piles.length
    ] as ReplayedPile;
    const laterMs = (1 + Math.floor(index / piles.length)) * DAY_MS;
    const moved = (stay: Stay): Stay => {
      const byMs =
        stay.fromMs < fromMs ? 0 : fromMs + ((stay.fromMs - fromMs + laterMs) % (toMs - fromMs)) - stay.fromMs;
      return { ...stay, fromMs: stay.fromMs + byMs, toMs: stay.toMs + byMs };
    };
    const phase = model.phases === 1 ? bestPhase(circuits, all, model.circuitId) : null;
    all.push({ ...model, phase, isFixed: false, stays: model.stays.map(moved).sort((a, b) => a.fromMs - b.fromMs) });
  }
  return all;
}

async function run(given: Replay, ended: AbortSignal): Promise<ReplayOutcome> {
  const running = replay(given);
  for (let step = running.next(); ; step = running.next()) {
    if (step.done) return step.value;
    await letOthersIn();
    if (ended.aborted) throw new Refusal(409, 'limitReached', { zh: '试算已取消', en: 'The replay was cancelled' });
  }
}

export async function whatFits(
  { db, actor, zone }: View,
  input: Given<typeof api.replaySupply>,
  ended: AbortSignal,
): Promise<OutputOf<typeof api.replaySupply>> {
  const [all, supply] = [await allSupplies(db), found(await findSupply(db, actor, input.supplyId))];
  // The supplies above it hold it back too, and the piles beside it draw on those.
  const { members, circuits: live } = await branchNow(db, all, rootOf(all, supply));
  const ownIds = branchOf(all, supply).map(({ id }) => id);
  if (members.length + input.morePiles > MOST_REPLAYED_PILES)
    throw fieldRefusal(
      'morePiles',
      'limitReached',
      { zh: `试算最多 ${MOST_REPLAYED_PILES} 台桩`, en: `A replay takes at most ${MOST_REPLAYED_PILES} piles in all` },
      409,
    );
  const { nowMs, offsetMs } = clockNow(zone);
  const span = { fromMs: nowMs - input.days * DAY_MS, toMs: nowMs };
  const [piles, others]: [ReplayedPile[], ReplayedPile[]] = [[], []];
  for (const member of members) {
    const { circuitId, phase, phases, maxAmps, row } = member;
    const hours = await hoursOf(db, zone, member);
    // A profile repeats, but only from its start.
    const since = hours && { ...hours, startMs: hours.startMs - 35 * DAY_MS };
    (ownIds.includes(circuitId) ? piles : others).push({
      circuitId,
      phase,
      phases,
      maxAmps,
      hours: since,
      isFixed: !canDo(row, 'setLimit'),
      stays: await staysOf(db, row.id, STAYS_READ),
    });
  }
  if (!piles.some(({ stays }) => stays.some(({ fromMs }) => fromMs >= span.fromMs)))
    throw new Refusal(409, 'notFound', {
      zh: '这些天里没有充电记录，无法试算',
      en: 'There were no charges in these days, so there is nothing to replay',
    });
  const circuits = live.map((circuit) => ({ ...circuit, meter: undefined, caps: [] }));
  const subject = circuits.findIndex(({ id }) => id === supply.id);
  async function replayed(morePiles: number, maxAmps: number): Promise<Replayed> {
    const asked = circuits.map((circuit, index) => (index === subject ? { ...circuit, maxAmps } : circuit));
    const given = { ...span, offsetMs, subject, circuits: asked, knowsDepartures: false };
    const outcome = await run({ ...given, piles: withMorePiles(asked, others, piles, morePiles, span) }, ended);
    return { ...outcome, maxAmps, pileCount: piles.length + morePiles };
  }
  return {
    from: isoOf(span.fromMs),
    to: isoOf(span.toMs),
    asItIs: await replayed(0, supply.maxAmps),
    asAsked: await replayed(input.morePiles, input.maxAmps ?? supply.maxAmps),
  };
}
