import { sql } from 'kysely';
import { DAY_MS, minuteText } from '../../../calendar/business-time';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Text } from '../../../contract/kernel/text';
import type * as api from '../../../contract/owner-app/service';
import type { MyWork } from '../../../contract/owner-app/service';
import { FaultPhotoFields } from '../../../contract/owner-app/service';
import { installerOf } from '../../../contract/work-orders/work-orders';
import type { Actor } from '../../kernel/actor';
import { ownerIdOf } from '../../kernel/actor';
import { countAttempt, refuseIfThrottled } from '../../kernel/attempts';
import type { Change } from '../../kernel/change';
import type { Events } from '../../kernel/events';
import { fieldRefusal, found } from '../../kernel/refusal';
import type { Upload } from '../../kernel/upload';
import { validate } from '../../kernel/validate';
import type { View } from '../../kernel/view';
import type { Db, Row } from '../../platform/db/database';
import { fileUrl } from '../files/store';
import { extrasOf, totalFenOf } from '../work-orders/extras';
import { openRepair } from '../work-orders/opening';
import { addPhoto } from '../work-orders/photos';
import type { NamedWorkOrder } from '../work-orders/queries';
import { cableFen, showWorkOrder, visibleWorkOrders } from '../work-orders/queries';
import { commentOnWorkOrder, findOpen, openRepairIdOf } from '../work-orders/store';
import { tellOwner } from './notices';
import { ownPile } from './reach';

const MAX_LISTED = 30;
const MAX_OWNERS_PHOTOS = 9;
const MAX_REPORTS_A_DAY = 10;

/** Begins the `uploadKey` of the photos that this owner sent, which are the only ones that they are shown. */
const photoMarkOf = (actor: Actor): string => `owner${ownerIdOf(actor)}:`;

function ownPhotos(db: Db, actor: Actor, workOrderId: number): Promise<Row<'workOrderPhotos'>[]> {
  const photos = db.selectFrom('workOrderPhotos').selectAll().where('workOrderId', '=', workOrderId);
  return photos
    .where('uploadKey', 'like', `${photoMarkOf(actor)}%`)
    .orderBy('id')
    .execute();
}

/** The extras are named only if they are still the ones that came to `extrasFen`: the hand-in replaces the survey's. */
function linesOf(row: NamedWorkOrder, cableCm: number, extrasFen: number): MyWork['quote'] {
  return {
    totalFen: cableFen(row, cableCm) + extrasFen,
    cableFen: cableFen(row, cableCm),
    cableM: cableCm / 100,
    packageM: (row.packageCm ?? 0) / 100,
    extras: totalFenOf(extrasOf(row)) === extrasFen ? extrasOf(row) : [],
  };
}

async function showMyWork(db: Db, actor: Actor, row: NamedWorkOrder): Promise<MyWork> {
  const shown = showWorkOrder(row);
  const { surveyedCm, laidCm } = row;
  const events = await db
    .selectFrom('workOrderEvents')
    .selectAll()
    .where('workOrderId', '=', row.id)
    .orderBy('id')
    .execute();
  // A repair that came with the pile holds the seller's words and payments.
  const isInherited = events.some(({ kind }) => kind === 'transfer');
  return {
    ...shown,
    ...(isInherited && { description: null }),
    additions: events.flatMap(
      ({ kind, createdBy, note }) => (kind === 'comment' && createdBy === actor.name && note) || [],
    ),
    isPaused: shown.urgency === 'paused',
    installerName: installerOf(shown),
    quote: surveyedCm === null ? null : linesOf(row, surveyedCm, row.quotedExtrasFen),
    used: laidCm === null ? null : linesOf(row, laidCm, totalFenOf(extrasOf(row))),
    photos: (await ownPhotos(db, actor, row.id)).map(({ fileId }) => ({ url: fileUrl(fileId) })),
  };
}

export async function listMyWork(
  { db, actor }: Pick<View, 'db' | 'actor'>,
  most = MAX_LISTED,
): Promise<OutputOf<typeof api.work>> {
  const rows = await visibleWorkOrders(db, actor)
    .orderBy(sql`"endedAtMs" is null`, 'desc')
    .orderBy('workOrders.id', 'desc')
    .limit(most)
    .execute();
  const list: MyWork[] = [];
  for (const row of rows) list.push(await showMyWork(db, actor, row));
  return { list };
}

export async function reportMyFault(
  change: Change,
  { code, description }: Given<typeof api.reportFault>,
): Promise<OutputOf<typeof api.reportFault>> {
  const { tx, actor } = change;
  const pile = await ownPile(change, code);
  refuseIfThrottled(
    await countAttempt(tx, [{ key: `fault-reports:${ownerIdOf(actor)}`, most: MAX_REPORTS_A_DAY, periodMs: DAY_MS }]),
  );
  const id = await openRepairIdOf(tx, pile.id);
  if (!id)
    return { ...(await openRepair(change, { pileCode: pile.code, description, cover: 'device' })), wasOpen: false };
  await commentOnWorkOrder(change, { id, note: description });
  return { id, wasOpen: true };
}

export async function addMyPhoto(change: Change, { fields, bytes }: Upload): Promise<void> {
  const { id, uploadKey } = validate(FaultPhotoFields, fields);
  const key = photoMarkOf(change.actor) + uploadKey;
  found((await findOpen(change, id)).kind === 'repair' || undefined);
  const others = (await ownPhotos(change.tx, change.actor, id)).filter((photo) => photo.uploadKey !== key);
  if (others.length >= MAX_OWNERS_PHOTOS)
    throw fieldRefusal(
      'file',
      'limitReached',
      { zh: `最多上传 ${MAX_OWNERS_PHOTOS} 张照片`, en: `You can send at most ${MAX_OWNERS_PHOTOS} photos` },
      413,
    );
  await addPhoto(change, { bytes, fields: { id: String(id), uploadKey: key } });
}

function newsOf({ before, after, kind }: Events['workOrderAmended'], zone: string): Text | undefined {
  if (after.appointmentAtMs && after.appointmentAtMs !== before.appointmentAtMs) {
    const at = minuteText(after.appointmentAtMs, zone);
    return { zh: `预约上门：${at}`, en: `Appointment: ${at}` };
  }
  if (kind === 'survey') return { zh: '勘测完成，请查看报价', en: 'Your quote is ready' };
  if (after.stage === 'done' && before.stage !== 'done')
    return { zh: '已完工，请评价这次服务', en: 'The work is done. Rate it' };
  return undefined;
}

export async function tellOfWork({ tx, zone }: Change, amended: Events['workOrderAmended']): Promise<void> {
  const [{ ownerId }, text] = [amended.after, newsOf(amended, zone)];
  if (ownerId && text) await tellOwner(tx, ownerId, { kind: 'service', text, link: '/me/service' });
}
