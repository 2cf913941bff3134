import type * as z from 'zod';
import { instantAt } from '../../../calendar/business-time';
import { MINUTES_PER_DAY } from '../../../calendar/time-of-day';
import { EVERY_DAY } from '../../../calendar/windows';
import type { editShare } from '../../../contract/shares/shares';
import { priceToMilliFen } from '../../../pricing/money';
import type { ShareTerms } from '../../../pricing/sharing';
import type { Actor } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { effectiveNow } from '../../kernel/dated';
import { editedRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal, Refusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { rejudge } from '../orders/rejudge';
import { chosenOwner, namedPile } from '../piles/find';
import { resendSchedule } from '../power/schedules';
import { findShare } from './queries';
import { termsOf } from './terms';

type ShareEdit = z.output<NonNullable<typeof editShare.input>>;
type Share = Row<'shares'>;

const MAX_VERSIONS = 200;

export function checkNotEnded({ endedAtMs }: Share): void {
  if (endedAtMs !== null) throw new Refusal(409, 'shareEnded', { zh: '此共享已经结束', en: 'This share has ended' });
}

/** Terms that have been in force are kept, for the charges that started under them. */
function revisedTerms(before: Share | undefined, input: ShareEdit, zone: string): ShareTerms[] {
  const all = before ? termsOf(before) : [];
  const latest = all.at(-1);
  const past = all.filter(({ fromMs }) => fromMs <= Date.now());
  const firstMs = instantAt(input.validFrom, 0, zone);
  const terms: ShareTerms = {
    fromMs: past.length ? Math.max(firstMs, effectiveNow()) : firstMs,
    lastDay: input.validUntil === undefined ? (latest?.lastDay ?? null) : input.validUntil,
    weekdays: [...new Set(input.weekdays ?? latest?.weekdays ?? EVERY_DAY)].sort(),
    from: input.from,
    to: input.to,
    shareMilliFen: priceToMilliFen(input.serviceFee),
    platformBasisPoints: Math.round(input.platformPercent * 100),
  };
  if (past.length < MAX_VERSIONS) return [...past, terms];
  throw new Refusal(409, 'limitReached', {
    zh: `此共享已修改 ${MAX_VERSIONS} 次，请结束后新建`,
    en: `This share has been edited ${MAX_VERSIONS} times. End it and add a new one`,
  });
}

/** A share that is dated back takes in the charges that the guest's cards made without one. */
async function adoptEarlierCharges(tx: Db, zone: string, pile: Row<'piles'>, share: Share): Promise<void> {
  const orders = await tx
    .selectFrom('orders')
    .selectAll()
    .where('pileId', '=', pile.id)
    .where('startedAtMs', '>=', share.fromMs)
    .where('ownerId', '=', share.ownerId)
    .where('shareId', 'is', null)
    .where('tag', 'in', tx.selectFrom('cards').select('tag').where('ownerId', '=', share.guestId))
    .execute();
  await rejudge(tx, zone, pile, orders);
}

export async function saveShare(edit: Change, actor: Actor, zone: string, input: ShareEdit): Promise<Share> {
  const { tx } = edit;
  const { guestId, version } = input;
  const before = await editedRecord(input, (id) => findShare(tx, actor, id));
  const pile = await namedPile(tx, actor, 'pileCode', input.pileCode);
  if (before) checkNotEnded(before);
  if (before && (before.pileId !== pile.id || before.guestId !== guestId)) {
    throw new Refusal(409, 'shareKeepsParties', {
      zh: '共享的桩和邻居不能更改，请新建一个',
      en: 'A share keeps its pile and guest: add a new one',
    });
  }
  if (pile.ownerId === null)
    throw fieldRefusal('pileCode', 'pileHasNoOwner', { zh: '此桩没有车主', en: 'This pile has no owner' }, 409);
  if (pile.ownerId === guestId)
    throw fieldRefusal('guestId', 'ownGuest', { zh: '车主不能共享给自己', en: 'An owner cannot be their own guest' });
  if (!before) await chosenOwner(tx, actor, 'guestId', guestId);

  const terms = revisedTerms(before, input, zone);
  const lastDay = terms.at(-1)?.lastDay;
  const share = await saveRecord(
    edit,
    'shares',
    { before, version, subject: pile.code },
    {
      pileId: pile.id,
      ownerId: pile.ownerId,
      guestId,
      terms: JSON.stringify(terms),
      fromMs: Math.min(...terms.map(({ fromMs }) => fromMs)),
      untilMs: lastDay ? instantAt(lastDay, MINUTES_PER_DAY, zone) : null,
    },
  );
  if (terms.length === 1) await adoptEarlierCharges(tx, zone, pile, share);
  await resendSchedule(tx, pile.id);
  return share;
}
