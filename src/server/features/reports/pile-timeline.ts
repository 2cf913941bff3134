import { sql } from 'kysely';
import { ALARM_CAUSES } from '../../../contract/alarms/faults';
import { mayCall, type Permission } from '../../../contract/kernel/access';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import type { Language, Text } from '../../../contract/kernel/text';
import type * as api from '../../../contract/reports/pile-timeline';
import type { TimelineEntry } from '../../../contract/reports/pile-timeline';
import { COVER_NAMES, KIND_NAMES, STAGE_NAMES } from '../../../contract/work-orders/work-words';
import type { Actor } from '../../kernel/actor';
import { isoOf } from '../../kernel/lists';
import { maskAddress, maskPhonesIn } from '../../kernel/masking';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import type { Db } from '../../platform/db/database';
import { findPile } from '../piles/find';
import { lastMeterWh } from '../piles/handover';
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
}

type Source = (db: Db, pileId: number, actor: Actor) => Promise<Happening[]>;

const both = (say: (language: Language) => string): Text => ({ zh: say('zh'), en: say('en') });
const KWH = new Intl.NumberFormat('en', { minimumFractionDigits: 3 });

function reading(label: Text, meterWh: number | null): Text | false {
  return meterWh !== null && both((language) => `${label[language]} ${KWH.format(meterWh / 1000)} kWh`);
}

const CLOSING: Text = { zh: '交接读数', en: 'Closing reading' };

const owners: Source = async (db, pileId) => {
  const rows = await db
    .selectFrom('ownerships')
    .leftJoin('owners', 'owners.id', 'ownerships.ownerId')
    .selectAll('ownerships')
    .select('owners.name')
    .where('pileId', '=', pileId)
    .orderBy('ownerships.id')
    .execute();
  return rows.map(({ name, isRetirement, fromMs, closingWh, reason, createdBy }, index): Happening => {
    const seller = rows[index - 1]?.name;
    const facts = {
      atMs: fromMs,
      details: [reading(CLOSING, closingWh), reason && maskPhonesIn(reason)],
      by: createdBy,
    };
    if (isRetirement) return { ...facts, kind: 'retired', title: { zh: '退役', en: 'Retired' } };
    if (!name) return { ...facts, kind: 'owner', title: { zh: '解除车主绑定', en: 'Left with no owner' } };
    if (!seller) return { ...facts, kind: 'owner', title: { zh: `绑定车主 ${name}`, en: `Bound to ${name}` } };
    return {
      ...facts,
      kind: 'owner',
      title: { zh: `过户：${seller} → ${name}`, en: `Transferred: ${seller} → ${name}` },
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
    details: [STAGE_NAMES[stage], departmentName, description && maskPhonesIn(description)],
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
];

function ofWarranty({ cover, fromMs, lastDay }: DatedWarranty): Happening {
  const name = COVER_NAMES[cover];
  const details = [{ zh: `至 ${lastDay}`, en: `Until ${lastDay}` }];
  return { kind: 'warranty', atMs: fromMs, title: { zh: `${name.zh}开始`, en: `${name.en} started` }, details };
}

async function timelineOf(
  { db, actor, language }: View,
  pileId: number,
  warranties: DatedWarranty[],
): Promise<{ list: TimelineEntry[]; olderAlarms: number }> {
  const happenings: Happening[] = [];
  for (const [source, need] of SOURCES) if (mayCall(actor, need)) happenings.push(...(await source(db, pileId, actor)));
  const { count } = await db
    .selectFrom('alarms')
    .select(sql<number>`count(*)`.as('count'))
    .where('pileId', '=', pileId)
    .executeTakeFirstOrThrow();

  // An ownership is dated to the second, so the others are compared likewise.
  const second = ({ atMs }: Happening): number => Math.floor(atMs / 1000);
  const list = [...happenings, ...warranties.map(ofWarranty)]
    .sort((a, b) => second(a) - second(b))
    .map(({ kind, atMs, title, details = [], by = null, link = null }, index) => ({
      key: `${kind}-${index}`,
      kind,
      at: isoOf(atMs),
      title: title[language],
      details: details.flatMap((detail) => (detail && (typeof detail === 'string' ? detail : detail[language])) || []),
      by,
      link,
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
