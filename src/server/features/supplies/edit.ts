import { DAY_MS, parseInstant } from '../../../calendar/business-time';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/supplies/supplies';
import { MOST, type Supply } from '../../../contract/supplies/supplies';
import { meterAfter } from '../../../power-profile/supply/circuits';
import type { Actor } from '../../kernel/actor';
import type { Core } from '../../kernel/app';
import type { Change } from '../../kernel/change';
import type { Use } from '../../kernel/records';
import { deleteRecord, editedRecord, findRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal, found, Refusal, referred } from '../../kernel/refusal';
import { among } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { NO_PILES } from '../../platform/db/group-commit';
import { departmentFor } from '../accounts/departments/department-for';
import { findPileByCode, visiblePiles } from '../piles/find';
import { loadsOf } from './loads';
import { joinSupply, leaveSupply, membershipOf, voidPlans } from './membership';
import { branchNow } from './queries';
import type { SupplyRow } from './trees';
import { allSupplies, branchOf, circuitsOf, clockNow, comingCaps, findSupply, rootOf } from './trees';

type SupplyEdit = Given<typeof api.editSupply>;

const MAX_CAP_DAYS = 31;

async function parentFor(
  { tx, actor }: Change,
  all: SupplyRow[],
  before: SupplyRow | undefined,
  chosen: SupplyEdit['parentId'],
): Promise<SupplyRow | undefined> {
  const parentId = chosen === undefined ? before?.parentId : chosen;
  if (!parentId) return undefined;
  if (before && branchOf(all, before).some(({ id }) => id === parentId))
    throw fieldRefusal('parentId', 'invalidInput', {
      zh: '不能挂在自己或自己的下级之下',
      en: 'Cannot hang from itself, or from one below it',
    });
  return referred('parentId', await findSupply(tx, actor, parentId));
}

/** Piles that the actor cannot see stay as they are. */
async function setPiles(
  change: Change,
  supply: SupplyRow,
  treeIds: number[],
  given: NonNullable<SupplyEdit['piles']>,
): Promise<void> {
  const { tx, actor } = change;
  const listed = new Set<number>();
  for (const { code, phase = null } of given) {
    const refusal = (zh: string, en: string): Refusal =>
      fieldRefusal('piles', 'invalidInput', { zh: `${code}：${zh}`, en: `${code}: ${en}` });
    const pile = await findPileByCode(tx, actor, code);
    if (!pile) throw refusal('没有这台桩', 'there is no such pile');
    if (pile.retiredAtMs !== null) throw refusal('已退役', 'it has been retired');
    if (listed.has(pile.id)) throw refusal('出现了两次', 'it is listed twice');
    const member = await membershipOf(tx, pile.id);
    if (member && !treeIds.includes(member.supplyId))
      throw refusal('已在另一处供电下，请先从那里移除', 'it is on another supply. Take it off that one first');
    listed.add(pile.id);
    await joinSupply(change, pile.id, supply.id, phase);
  }
  const own = tx.selectFrom('supplyPiles').select('pileId').where('supplyId', '=', supply.id);
  const left = (await visiblePiles(tx, actor).where('piles.id', 'in', own).execute()).filter(
    ({ id }) => !listed.has(id),
  );
  for (const { id } of left) await leaveSupply(change, id);
  change.audit({ subject: `#${supply.id}`, detail: { piles: listed.size, removed: left.map(({ code }) => code) } });
}

async function checkTreeSize(tx: Db, treeIds: number[]): Promise<void> {
  const piles = await tx.selectFrom('supplyPiles').select('pileId').where(among('supplyId', treeIds)).execute();
  if (piles.length > MOST.piles || treeIds.length > MOST.supplies)
    throw fieldRefusal(
      'piles',
      'limitReached',
      {
        zh: `一处供电连同下级最多 ${MOST.supplies} 个节点、${MOST.piles} 台桩`,
        en: `One tree has at most ${MOST.supplies} supplies and ${MOST.piles} piles`,
      },
      409,
    );
}

export async function saveSupply(change: Change, input: SupplyEdit): Promise<SupplyRow> {
  const { tx, actor } = change;
  const { name, maxAmps, version } = input;
  const before = await editedRecord(input, (id) => findSupply(tx, actor, id));
  const parent = await parentFor(change, await allSupplies(tx), before, input.parentId);
  const departmentId = parent ? parent.departmentId : await departmentFor(tx, actor, input.departmentId, before);
  if (parent && input.departmentId && input.departmentId !== departmentId)
    throw fieldRefusal('departmentId', 'invalidInput', {
      zh: '须与上级供电的部门相同',
      en: 'Must be that of the supply above it',
    });
  const reserve: Supply['reserve'] = input.reserve ?? JSON.parse(before?.reserve ?? '[]');
  if (reserve.some(({ amps }) => amps > maxAmps))
    throw fieldRefusal('reserve', 'invalidInput', {
      zh: '不能大于每相上限',
      en: 'Cannot be above the limit per phase',
    });
  await voidPlans(tx, [before?.id, parent?.id]);
  const values = { name, maxAmps, departmentId, parentId: parent?.id ?? null, reserve: JSON.stringify(reserve) };
  const supply = await saveRecord(change, 'supplies', { before, version }, values);
  const all = await allSupplies(tx);
  const idsIn = (top: SupplyRow): number[] => branchOf(all, top).map(({ id }) => id);
  await tx
    .updateTable('supplies')
    .set({ departmentId })
    .where(among('id', idsIn(supply)))
    .execute();
  const treeIds = idsIn(rootOf(all, supply));
  if (input.piles) await setPiles(change, supply, treeIds, input.piles);
  await checkTreeSize(tx, treeIds);
  return supply;
}

const USES: Use[] = [
  { table: 'supplyPiles', column: 'supplyId', what: { zh: '充电桩', en: 'piles' } },
  { table: 'supplies', column: 'parentId', what: { zh: '下级供电', en: 'supplies below it' } },
];

export async function deleteSupplies(change: Change, ids: number[]): Promise<void> {
  for (const id of new Set(ids))
    await deleteRecord(change, 'supplies', found(await findSupply(change.tx, change.actor, id)), USES);
}

/** Readings come every minute, so they stay out of the system log. */
export async function storeMeter(
  { db, commit, hints, zone }: Core,
  actor: Actor,
  input: Given<typeof api.reportMeter>,
): Promise<void> {
  const supply = found(await findSupply(db, actor, input.id));
  const metered = input.includesPiles && (await branchNow(db, await allSupplies(db), supply));
  const [own] = metered ? loadsOf(metered.circuits, metered.members, clockNow(zone)) : [];
  const amps = input.amps.map((total, phase) => Math.max(0, Math.ceil(total - (own?.[phase]?.drawnAmps ?? 0))));
  const meter = JSON.stringify(meterAfter(circuitsOf([supply], [])[0]?.meter, amps, Date.now()));
  await commit((tx) => tx.updateTable('supplies').set({ meter }).where('id', '=', supply.id).execute(), NO_PILES);
  hints.publish('supply', supply.departmentId);
}

export async function saveCap(
  change: Change,
  { supplyId, from, to, amps, reason }: Given<typeof api.addCap>,
): Promise<Row<'supplyCaps'>> {
  const { tx, actor, zone, atMs } = change;
  referred('supplyId', await findSupply(tx, actor, supplyId));
  const instantOf = (field: string, typed: string): number => {
    const instant = parseInstant(typed, zone);
    if (instant !== undefined) return instant;
    throw fieldRefusal(field, 'invalidInput', {
      zh: '请按 2026-07-15 14:00 的格式填写',
      en: 'Write it like 2026-07-15 14:00',
    });
  };
  const [fromMs, toMs] = [Math.max(atMs, from ? instantOf('from', from) : 0), instantOf('to', to)];
  if (toMs <= fromMs || toMs > atMs + MAX_CAP_DAYS * DAY_MS)
    throw fieldRefusal('to', 'invalidInput', {
      zh: `须晚于开始时间和现在，且在 ${MAX_CAP_DAYS} 天内`,
      en: `Must be after the start and the present, and within ${MAX_CAP_DAYS} days`,
    });
  if ((await comingCaps(tx)).filter((cap) => cap.supplyId === supplyId).length >= MOST.caps)
    throw new Refusal(409, 'limitReached', {
      zh: `一处供电最多 ${MOST.caps} 条限流`,
      en: `A supply has at most ${MOST.caps} caps`,
    });
  await voidPlans(tx, [supplyId]);
  return saveRecord(
    change,
    'supplyCaps',
    { before: undefined },
    { supplyId, fromMs, toMs, amps, reason, createdBy: actor.name },
  );
}

export async function deleteCaps(change: Change, ids: number[]): Promise<void> {
  for (const id of new Set(ids)) {
    found(await findSupply(change.tx, change.actor, found(await findRecord(change.tx, 'supplyCaps', id)).supplyId));
    await deleteRecord(change, 'supplyCaps', { id, name: `#${id}` });
  }
}
