import { sql } from 'kysely';
import { minuteText } from '../../../calendar/business-time';
import { ALARM_CAUSES } from '../../../contract/alarms/faults';
import { mayCall, type Permission } from '../../../contract/kernel/access';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import type { Language, Text } from '../../../contract/kernel/text';
import type * as api from '../../../contract/reports/pile-timeline';
import type { TimelineEntry } from '../../../contract/reports/pile-timeline';
import { COVER_NAMES, KIND_NAMES, STAGE_NAMES } from '../../../contract/work-orders/work-words';
import type { Actor } from '../../kernel/actor';
import { isoOf } from '../../kernel/lists';
import { maskAddress } from '../../kernel/masking';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import type { Db } from '../../platform/db/database';
import { findPile } from '../piles/find';
import { mayRedate, mayUndo } from '../piles/mend-handover';
import { lastMeterWh } from '../piles/meter';
import { divisionName } from '../regions/divisions';
import { visibleWorkOrders } from '../work-orders/queries';
import type { DatedWarranty } from '../work-orders/warranties';
import { latestWarranties, warrantyHistory } from '../work-orders/warranties';

const MAX_ALARMS = 100;

/** Text that is the same in both languages is a string. Empty details are left out. */
interface Happening {
  kind: TimelineEntry['kind'];
  atMs: number;
  title: Text;
  details?: (Text | string | null | undefined | false)[];
  by?: string | null;
  link?: string | null;
  handover?: TimelineEntry['handover'];
}

type Source = (db: Db, pileId: number, actor: Actor, zone: string) => Promise<Happening[]>;

const both = (say: (language: Language) => string): Text => ({ zh: say('zh'), en: say('en') });
const KWH = new Intl.NumberFormat('en', { minimumFractionDigits: 3 });

function reading(label: Text, meterWh: number | null): Text | false {
  return meterWh !== null && both((language) => `${label[language]} ${KWH.format(meterWh / 1000)} kWh`);
}

const CLOSING: Text = { zh: '交接读数', en: 'Closing reading' };

function handoverTitle(isRetirement: number, seller: string | null | undefined, buyer: string | null): Text {
  if (isRetirement) return { zh: '退役', en: 'Retired' };
  if (!buyer) return { zh: '解除车主绑定', en: 'Left with no owner' };
  if (!seller) return { zh: `绑定车主 ${buyer}`, en: `Bound to ${buyer}` };
  return { zh: `过户：${seller} → ${buyer}`, en: `Transferred: ${seller} → ${buyer}` };
}

const COVERS_EARLIER: Text = { zh: '此前的全部时间都归这位车主', en: 'All earlier time is theirs' };

const BACK_IN_STOCK: Text = {
  zh: '安装未完成，此前的充电不计入任何车主',
  en: "Its installation came to nothing. Its charges until then are no owner's",
};

const owners: Source = async (db, pileId) => {
  const rows = await db
    .selectFrom('ownerships')
    .leftJoin('owners', 'owners.id', 'ownerships.ownerId')
    .selectAll('ownerships')
    .select('owners.name')
    .where('pileId', '=', pileId)
    .orderBy('ownerships.id')
    .execute();
  return rows.map((held, index): Happening => {
    const { id, name, isRetirement, fromMs, closingWh, reason, createdBy } = held;
    const among = { held, earlier: rows.slice(0, index), next: rows[index + 1] };
    return {
      kind: isRetirement ? 'retired' : 'owner',
      // A transfer may be dated to before the first owner was recorded.
      atMs: Math.min(fromMs, among.next?.fromMs ?? fromMs),
      title: index || name || isRetirement ? handoverTitle(isRetirement, rows[index - 1]?.name, name) : BACK_IN_STOCK,
      details: [
        !index && among.next && among.next.fromMs < fromMs ? COVERS_EARLIER : null,
        reading(CLOSING, closingWh),
        reason,
      ],
      by: createdBy,
      handover: { id, mayRedate: mayRedate(among), mayUndo: mayUndo(among) },
    };
  });
};

const mendedHandovers: Source = async (db, pileId, _, zone) => {
  const rows = await db
    .selectFrom('handoverCorrections')
    .leftJoin('owners as seller', 'seller.id', 'sellerId')
    .leftJoin('owners as buyer', 'buyer.id', 'buyerId')
    .selectAll('handoverCorrections')
    .select(['seller.name as sellerName', 'buyer.name as buyerName'])
    .where('pileId', '=', pileId)
    .orderBy('handoverCorrections.id')
    .execute();
  return rows.map(({ isRetirement, sellerName, buyerName, wasFromMs, fromMs, reason, createdBy, atMs }) => {
    const { zh, en } = handoverTitle(isRetirement, sellerName, buyerName);
    const was = minuteText(wasFromMs, zone);
    return {
      kind: isRetirement ? 'retired' : 'owner',
      atMs,
      title:
        fromMs === null
          ? { zh: `已撤销“${zh}”`, en: `Undid "${en}"` }
          : { zh: `已更正“${zh}”的时间`, en: `Corrected the date of "${en}"` },
      details: [
        fromMs === null
          ? { zh: `原生效时间 ${was}`, en: `It was dated ${was}` }
          : `${was} → ${minuteText(fromMs, zone)}`,
        reason,
      ],
      by: createdBy,
    };
  });
};

const sites: Source = async (db, pileId) => {
  const rows = await db.selectFrom('pileSites').selectAll().where('pileId', '=', pileId).orderBy('id').execute();
  return rows.map(({ fromMs, regionCode, address, closingWh }, index) => ({
    kind: 'site',
    atMs: fromMs,
    title: index ? { zh: '移桩', en: 'Moved' } : { zh: '安装到位', en: 'Installed' },
    details: [
      [regionCode && divisionName(regionCode), address && maskAddress(address)].filter(Boolean).join(' '),
      reading(CLOSING, closingWh),
    ],
  }));
};

const swaps: Source = async (db, pileId) => {
  const rows = await db.selectFrom('pileSwaps').selectAll().where('pileId', '=', pileId).orderBy('id').execute();
  return rows.map((swap) => ({
    kind: 'swap',
    atMs: swap.fromMs,
    title: { zh: '更换设备', en: 'Device swapped' },
    details: [
      swap.oldCode !== swap.newCode && `${swap.oldCode} → ${swap.newCode}`,
      (swap.oldSerialNumber || swap.newSerialNumber) &&
        `${swap.oldSerialNumber ?? '?'} → ${swap.newSerialNumber ?? '?'}`,
      reading({ zh: '旧表', en: 'Old meter' }, swap.closingWh),
      reading({ zh: '新表', en: 'New meter' }, swap.openingWh),
    ],
    by: swap.createdBy,
  }));
};

const workOrders: Source = async (db, pileId, actor) => {
  const rows = await visibleWorkOrders(db, actor).where('pileId', '=', pileId).orderBy('workOrders.id').execute();
  return rows.map(({ id, kind, stage, createdAtMs, departmentName, description }) => ({
    kind: 'workOrder',
    atMs: createdAtMs,
    title: { zh: `${KIND_NAMES[kind].zh}工单 ${id}`, en: `${KIND_NAMES[kind].en} work order ${id}` },
    details: [STAGE_NAMES[stage], departmentName, description],
    link: `/service/workOrders/${id}`,
  }));
};

const alarms: Source = async (db, pileId) => {
  const newest = db.selectFrom('alarms').selectAll().where('pileId', '=', pileId).orderBy('raisedAtMs', 'desc');
  return (await newest.limit(MAX_ALARMS).execute()).map(({ id, cause, raisedAtMs, endedAtMs }) => ({
    kind: 'alarm',
    atMs: raisedAtMs,
    title: { zh: `告警：${ALARM_CAUSES[cause].name.zh}`, en: `Alarm: ${ALARM_CAUSES[cause].name.en}` },
    details: [endedAtMs === null ? { zh: '未结束', en: 'Still open' } : { zh: '已结束', en: 'Ended' }],
    link: `/operations/alarms/${id}`,
  }));
};

const shares: Source = async (db, pileId) => {
  const rows = await db
    .selectFrom('shares')
    .innerJoin('owners', 'owners.id', 'shares.guestId')
    .select(['name', 'shares.createdAtMs', 'endedAtMs'])
    .where('pileId', '=', pileId)
    .orderBy('shares.id')
    .execute();
  return rows.flatMap(({ name, createdAtMs, endedAtMs }): Happening[] => {
    const began = { zh: `共享给 ${name}`, en: `Shared with ${name}` };
    const ended = { zh: `停止共享给 ${name}`, en: `No longer shared with ${name}` };
    const start: Happening = { kind: 'share', atMs: createdAtMs, title: began };
    return endedAtMs === null
      ? [start]
      : [start, { kind: 'share', atMs: Math.max(createdAtMs, endedAtMs), title: ended }];
  });
};

/** In the order in which things that share an instant took place, and with the right that it takes to see them. */
const SOURCES: [Source, Permission][] = [
  [alarms, 'read:alarm'],
  [workOrders, 'read:workOrder'],
  [sites, 'read:pile'],
  [swaps, 'read:pile'],
  [owners, 'read:pile'],
  [shares, 'read:share'],
  [mendedHandovers, 'read:pile'],
];

function ofWarranty({ cover, fromMs, lastDay }: DatedWarranty): Happening {
  const name = COVER_NAMES[cover];
  const details = [{ zh: `至 ${lastDay}`, en: `Until ${lastDay}` }];
  return { kind: 'warranty', atMs: fromMs, title: { zh: `${name.zh}开始`, en: `${name.en} started` }, details };
}

async function timelineOf(
  { db, actor, zone, language }: View,
  pileId: number,
  warranties: DatedWarranty[],
): Promise<{ list: TimelineEntry[]; olderAlarms: number }> {
  const happenings: Happening[] = [];
  for (const [source, need] of SOURCES)
    if (mayCall(actor, need)) happenings.push(...(await source(db, pileId, actor, zone)));
  const { count } = await db
    .selectFrom('alarms')
    .select(sql<number>`count(*)`.as('count'))
    .where('pileId', '=', pileId)
    .executeTakeFirstOrThrow();

  // An ownership is dated to the second, so the others are compared likewise.
  const second = ({ atMs }: Happening): number => Math.floor(atMs / 1000);
  const list = [...happenings, ...warranties.map(ofWarranty)]
    .sort((a, b) => second(a) - second(b))
    .map(({ kind, atMs, title, details = [], by = null, link = null, handover = null }, index) => ({
      key: `${kind}-${index}`,
      kind,
      at: isoOf(atMs),
      title: title[language],
      details: details.flatMap((detail) => (detail && (typeof detail === 'string' ? detail : detail[language])) || []),
      by,
      link,
      handover,
    }));
  return { list: list.reverse(), olderAlarms: mayCall(actor, 'read:alarm') ? Math.max(0, count - MAX_ALARMS) : 0 };
}

export async function getPileTimeline(view: View, pileId: number): Promise<OutputOf<typeof api.getPileTimeline>> {
  const { db, actor, zone } = view;
  const warranties = await warrantyHistory(db, zone, found(await findPile(db, actor, pileId)));
  return {
    ...(await timelineOf(view, pileId, warranties)),
    warranties: latestWarranties(warranties),
    meterWh: await lastMeterWh(db, pileId),
  };
}
