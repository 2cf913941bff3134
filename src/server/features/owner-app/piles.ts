import { sql } from 'kysely';
import { canDo } from '../../../contract/commands/commands';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/owner-app/piles';
import type { MyPile, Plug } from '../../../contract/owner-app/piles';
import { milliFenToPrice } from '../../../pricing/money';
import { isoOf } from '../../kernel/lists';
import { findRecord } from '../../kernel/records';
import type { View } from '../../kernel/view';
import type { Row } from '../../platform/db/database';
import type { NamedOrder } from '../orders/queries';
import { visibleOrders } from '../orders/queries';
import { isOnSupply } from '../power/on-supply';
import { ownHours } from '../power/profile';
import { getPileSchedule } from '../power/queries';
import { factsOf } from '../service-desk/pile-facts';
import { whyNotCharging } from '../service-desk/why-not-charging';
import { guestHours } from '../shares/terms';
import { wordsFor } from './advice';
import type { Reach } from './reach';
import { currentTerms, offerOf, pricesFor, reachOf, standingOf } from './reach';

type Standing = Awaited<ReturnType<typeof standingOf>>;

const HOSTS_PLAN = {
  zh: '现在是桩主的计划在起作用，要到您的共享时段才能再充',
  en: "The host's plan holds now. It charges again in your hours",
};

type OpenOrder = NamedOrder & { driverName: string | null };

function openOrdersFor({ db, actor }: View, pileId: number): Promise<OpenOrder[]> {
  const driverName = sql<string | null>`(select name from owners where id = orders."driverId")`.as('driverName');
  return visibleOrders(db, actor)
    .select(driverName)
    .where('pileId', '=', pileId)
    .where('endedBy', 'is', null)
    .execute();
}

async function plugsFor(
  view: View,
  { pile, isOwner }: Reach,
  { share, obstacle }: Standing,
  visible: OpenOrder[],
): Promise<Plug[]> {
  const { db, zone } = view;
  const facts = await factsOf(db, zone, pile);
  // What was turned away before, and when the host's own plan runs, are the host's business.
  const known = isOwner
    ? facts.pile
    : { ...facts.pile, refusedStart: undefined, rejectedStart: undefined, startsAtMs: undefined };
  const mayFree = isOwner || (!!share && !!currentTerms(share).isFamily);
  return [...facts.connectors].map(([number, connector]) => {
    const order = connector.charge && visible.find((each) => (each.connector || number) === number);
    const finding = whyNotCharging(known, connector);
    const isUsable = ['notStarted', 'notPluggedIn'].includes(finding.name);
    const guestState = connector.charge && !order && known.isOnline ? (obstacle ?? 'busy') : isUsable && obstacle;
    const words = wordsFor(view, !isOwner && guestState ? { name: guestState } : finding, isOwner);
    return {
      ...words,
      ...(words.press === 'chargeNow' && !mayFree && { press: null, advice: HOSTS_PLAN[view.language] }),
      number,
      mayStop: known.isOnline && (isOwner ? !!connector.charge : !!order),
      charge: order ? { ...order, startedAt: isoOf(order.startedAtMs), powerW: order.livePowerW } : null,
    };
  });
}

async function planOf(view: View, pile: Row<'piles'>): Promise<Pick<MyPile, 'plan' | 'valley'>> {
  const { db, zone } = view;
  const { schedule, serverPlan, valley } = await getPileSchedule(view, pile.id);
  const wanted = serverPlan ?? schedule?.plan;
  // While a seller's schedule is being taken off the pile, it is not the buyer's to see.
  if (!wanted || (schedule?.status === 'removing' && schedule.updatedBy !== view.actor.name && !serverPlan))
    return { valley, plan: null };
  const { windows, shortWh } = await ownHours(db, zone, pile, wanted);
  const status = serverPlan ? 'active' : (schedule?.status ?? 'active');
  const keepsEarlier = status !== 'active' && !!schedule?.heldPlan;
  const guestWindows = serverPlan || wanted.kind === 'limit' ? [] : await guestHours(db, zone, pile.id);
  return {
    valley,
    plan: {
      wanted,
      status,
      windows,
      keepsEarlier,
      guestWindows,
      shortWh,
      explanation: schedule?.explanation ?? null,
    },
  };
}

async function showMyPile(view: View, reach: Reach): Promise<MyPile> {
  const { db, zone } = view;
  const { pile, isOwner, shares } = reach;
  const standing = isOwner ? { share: undefined } : await standingOf(db, zone, reach);
  const offer = standing.share && offerOf(standing.share);
  const open = await openOrdersFor(view, pile.id);
  // A guest's charge keeps the terms that it began with, whatever has become of the share since.
  const running = isOwner ? undefined : open[0];
  const fee = running ? milliFenToPrice(running.shareMilliFen ?? 0) : (offer?.serviceFee ?? '0');
  const guestRole = (running ? running.driverId : offer?.isFamily) ? 'family' : 'guest';
  return {
    ...(isOwner ? await planOf(view, pile) : { plan: null, valley: [] }),
    code: pile.code,
    name: isOwner ? pile.name : null,
    ratedKw: pile.ratedW / 1000,
    role: isOwner ? 'owner' : guestRole,
    hostName: running?.ownerName ?? (offer && (await findRecord(db, 'owners', pile.ownerId ?? 0))?.name) ?? null,
    offers: shares.map(offerOf),
    plugs: await plugsFor(view, reach, standing, open),
    fee,
    prices: await pricesFor(db, zone, pile, fee),
    holdsPlans: canDo(pile, 'setSchedule'),
    isOnSupply: await isOnSupply(db, pile.id),
  };
}

export async function listMyPiles(view: View): Promise<OutputOf<typeof api.piles>> {
  const list: MyPile[] = [];
  for (const reach of await reachOf(view.db, view.actor)) list.push(await showMyPile(view, reach));
  return { list };
}
