import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/owner-app/piles';
import { priceToMilliFen } from '../../../pricing/money';
import { ownerIdOf } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { found, Refusal } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import type { Row } from '../../platform/db/database';
import type { CommandKinds } from '../commands/kind';
import { reasonsOf } from '../commands/queries';
import { requestCommand } from '../commands/send';
import { openOrdersOn } from '../commands/start-stop';
import { scheduleOf } from '../power/schedules';
import type { Reach } from './reach';
import { currentTerms, isDriverOf, reachOf, standingOf } from './reach';

type Asked = Given<typeof api.command>;

const OBSTACLES = {
  outsideHours: () =>
    new Refusal(409, 'outsideHours', { zh: '现在不在您的共享时段内', en: 'It is outside your hours on this pile' }),
  owesTooMuch: () =>
    new Refusal(409, 'unpaidLimit', {
      zh: '未付金额已超过上限，请先付款并等桩主确认',
      en: 'You owe more than your limit. Pay first, and wait for the host to confirm it',
    }),
};

/** A guest acts on their own charge only, and a paying one cannot free it from the host's plan. */
async function guestRequest(
  { tx, zone, actor }: Change,
  reach: Reach,
  { action, connector, shownFee }: Asked,
): Promise<Omit<Asked, 'code'>> {
  const open = await openOrdersOn(tx, reach.pile.id, connector);
  const own = open.find((order) => isDriverOf(order, ownerIdOf(actor)));
  if (action === 'stop') {
    if (own) return { action, connector: own.connector || undefined };
    throw new Refusal(409, 'notCharging', {
      zh: '您在此桩上没有正在进行的充电',
      en: 'You have no charge in progress on this pile',
    });
  }
  const { share, obstacle } = await standingOf(tx, zone, reach);
  if (obstacle) throw OBSTACLES[obstacle]();
  if (share && shownFee !== undefined && priceToMilliFen(shownFee) !== currentTerms(share).shareMilliFen)
    throw new Refusal(409, 'figuresChanged', {
      zh: '桩主刚修改了价格，没有启动。请关闭后重新打开，看过新价格再启动',
      en: 'The host has just changed the price, so nothing was started. Open this again to see the new one',
    });
  const mayFree = share && currentTerms(share).isFamily && (own || !open.length);
  return mayFree ? { action, connector: own?.connector || connector } : { action: 'start', connector };
}

export async function commandMyPile(change: Change, kinds: CommandKinds, input: Asked): Promise<Row<'commands'>> {
  const { tx, actor } = change;
  const reach = found((await reachOf(tx, actor, input.code))[0]);
  const { pile } = reach;
  const { action: wanted, connector } = reach.isOwner ? input : await guestRequest(change, reach, input);
  // Nobody should walk away believing that a charge will start or stop.
  if (pile.linkId === null)
    throw new Refusal(409, 'pileOffline', {
      zh: '桩现在离线，手机无法启停。可以刷卡',
      en: 'The pile is offline, so a phone cannot start or stop it. A card may work',
    });
  const action = wanted === 'chargeNow' && !(await scheduleOf(tx, pile.id)) ? 'start' : wanted;
  const command = await requestCommand(change, kinds, pile, { action, connector });
  change.audit({ subject: pile.code, detail: { action, commandId: command.id }, departmentIds: [pile.departmentId] });
  return command;
}

export async function outcomeOfMyCommand(
  { db, actor, language }: View,
  id: number,
): Promise<OutputOf<typeof api.outcome>> {
  const own = db.selectFrom('commands').selectAll().where('driverId', '=', ownerIdOf(actor));
  const command = found(await own.where('id', '=', id).executeTakeFirst());
  return { ...command, ...reasonsOf(command, language) };
}
