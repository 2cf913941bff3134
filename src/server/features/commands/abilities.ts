import { randomBytes } from 'node:crypto';
import type * as api from '../../../contract/commands/commands';
import type { CommandAction } from '../../../contract/commands/commands';
import { COMMAND_ACTIONS, canDo } from '../../../contract/commands/commands';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import type { ConnectorStatus } from '../../../contract/piles/piles';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import type { Db, Row } from '../../platform/db/database';
import { openOrdersOf } from '../piles/charging';
import { connectorsOf, isDelivering } from '../piles/connectors';
import { findPile, pileRetired } from '../piles/find';
import { UNSUPPORTED } from './kind';
import type { Target } from './queue';

// What a pile can do now. Single commands, bulk jobs and the console's buttons all go by this file.

/** A retired pile that is still connected can be stopped and looked after, but is never made to charge. */
const CHARGING_ACTIONS: CommandAction[] = ['start', 'chargeNow', 'setSchedule', 'sendCards'];

/** Why a pile cannot be given this command, whatever its connectors are doing. */
export function obstacleTo(pile: Row<'piles'>, action: CommandAction): Refusal | undefined {
  if (!canDo(pile, action)) return new Refusal(409, 'unsupportedCommand', UNSUPPORTED);
  if (pile.retiredAtMs === null || (pile.linkId !== null && !CHARGING_ACTIONS.includes(action))) return undefined;
  return pileRetired();
}

interface Plug {
  number: number;
  status: ConnectorStatus | undefined;
  /** The charge that a stop would be for. */
  order: Row<'orders'> | undefined;
  /** An open order alone does not make a connector busy: its pile may have lost the stop, and a new start ends it. */
  isBusy: boolean;
}

/**
 * Whether an open order will draw nothing until its connector is started. Its pile may have lost the stop. One that names
 * its charges may also open them as the plug goes in, before anyone has allowed them.
 */
export function awaitsStart(
  order: Pick<Row<'orders'>, 'pileRef' | 'notedFlags' | 'energyWh' | 'startMethod'>,
  status: ConnectorStatus | undefined,
): boolean {
  if (status === 'available') return true;
  if (order.pileRef === null) return status === 'pluggedIn';
  const wasRefused = /"card(Missing|Refused)"/.test(order.notedFlags);
  if (status === 'paused') return wasRefused && order.energyWh === 0;
  return (status ?? 'pluggedIn') === 'pluggedIn' && (wasRefused || order.startMethod === 'plug');
}

/** Ending an order by hand tells the pile nothing, so it may be charging under that order still. */
async function endedByHand(db: Db, pileId: number, connector: number): Promise<Row<'orders'> | undefined> {
  const own = db.selectFrom('orders').selectAll().where('pileId', '=', pileId).where('connector', '=', connector);
  const latest = await own.orderBy('startedAtMs', 'desc').orderBy('id', 'desc').limit(1).executeTakeFirst();
  return latest?.endedBy === 'operator' ? latest : undefined;
}

async function plugsOf(db: Db, pileId: number): Promise<Plug[]> {
  const reported = (await connectorsOf(db, pileId)).filter(({ number }) => number > 0);
  const open = await openOrdersOf(db, pileId);
  const plugs: Plug[] = [];
  for (const number of new Set([...reported.map((each) => each.number), ...open.map(({ connector }) => connector)])) {
    const status = reported.find((each) => each.number === number)?.status;
    const running = open.find(({ connector }) => connector === number);
    const order = running ?? (isDelivering(status) ? await endedByHand(db, pileId, number) : undefined);
    const isDrawing = running ? !awaitsStart(running, status) : !!order?.flags.includes('wentOnCharging');
    plugs.push({ number, status, order, isBusy: isDelivering(status) && isDrawing });
  }
  return plugs;
}

/** The connectors that can be started, those with a car plugged in first. */
function startable(plugs: Plug[]): number[] {
  const sockets = plugs.filter(({ number }) => number > 0);
  const rank = ({ status }: Plug): number => (status === 'pluggedIn' ? 0 : status === 'available' ? 1 : 2);
  const free = sockets.filter(({ isBusy }) => !isBusy).toSorted((a, b) => rank(a) - rank(b));
  return sockets.length ? free.map(({ number }) => number) : [1];
}

/** The connector on which to start, and the tag to start it with. */
export async function startTarget(db: Db, pileId: number, chosen: number | undefined): Promise<Target> {
  const plugs = await plugsOf(db, pileId);
  const connector = chosen ?? startable(plugs)[0];
  if (connector === undefined || plugs.some(({ number, isBusy }) => number === connector && isBusy))
    throw new Refusal(409, 'charging', { zh: '此桩正在充电', en: 'This pile is already charging' });
  // A start hands the pile a tag that is good for this one charge. Piles take up to 20 characters.
  return { connector, tag: `R${randomBytes(8).toString('hex').toUpperCase()}` };
}

/** The charge in progress that a command is meant for. */
export async function chargeTarget(db: Db, pileId: number, chosen: number | undefined): Promise<Target> {
  const plugs = (await plugsOf(db, pileId)).filter(({ number }) => number === (chosen ?? number));
  const [order, another] = plugs.flatMap((plug) => plug.order ?? []);
  if (!order)
    throw new Refusal(409, 'notCharging', { zh: '此桩没有正在进行的充电', en: 'This pile has no charge in progress' });
  if (!another) return { connector: order.connector, orderId: order.id };
  throw fieldRefusal('connector', 'required', {
    zh: '有多把枪在充电，请指定枪号',
    en: 'Several connectors are charging: name one',
  });
}

export async function getAbilities(
  { db, actor, language }: View,
  pileId: number,
): Promise<OutputOf<typeof api.getAbilities>> {
  const pile = found(await findPile(db, actor, pileId));
  const plugs = await plugsOf(db, pileId);
  const obstacles = COMMAND_ACTIONS.flatMap((action) => {
    const obstacle = obstacleTo(pile, action);
    return obstacle ? [[action, obstacle.text[language]]] : [];
  });
  const unless = (action: CommandAction, connectors: number[]): number[] =>
    obstacleTo(pile, action) ? [] : connectors;
  return {
    obstacles: Object.fromEntries(obstacles),
    startOn: unless('start', startable(plugs)),
    stopOn: unless(
      'stop',
      plugs.flatMap(({ number, order }) => (order ? number : [])),
    ),
    endedByHand: plugs.flatMap(({ order }) => (order?.endedBy ? order.id : [])),
  };
}
