import { believedTime } from '../../../pricing/pile-clock';
import type { Core } from '../../kernel/app';
import type { PilePort } from '../../protocols/port';
import type { TurnedAway } from '../orders/refused-starts';
import { storeRefusedStart } from '../orders/refused-starts';
import type { LinkedPile } from '../piles/presence';

type Judging = Pick<PilePort, 'judge' | 'chargeEvent'>;

/** Adds to a pile's port that each refusal is kept. The pile gets its answer even if that fails. */
export function keepingRefusals(
  { commit, hints, log, zone }: Core,
  pile: LinkedPile,
  { judge, chargeEvent }: Judging,
): Pick<PilePort, 'authorize' | 'refuseStart' | 'chargeEvent'> {
  const keep = (refusal: Omit<TurnedAway, 'pileId'>): Promise<void> =>
    commit((tx) => storeRefusedStart(tx, zone, { ...refusal, pileId: pile.id }), { piles: () => [pile.id] })
      .then(() => hints.publish('refusedStart', pile.departmentId))
      .catch((err) => log.error({ err, pileId: pile.id }, 'keeping a refused start failed'));
  return {
    refuseStart: (tag, cause) => keep({ tag, cause, atMs: Date.now() }),
    async authorize(tag) {
      const answer = await judge(tag);
      if (answer.verdict !== 'accepted') await keep({ tag, atMs: Date.now() });
      return answer;
    },
    async chargeEvent(event) {
      const reply = await chargeEvent(event);
      if (reply.verdict === null || reply.verdict === 'accepted' || event.end) return reply;
      await keep({ tag: event.tag, atMs: believedTime({ reportedAtMs: event.atMs, arrivedAtMs: Date.now() }) });
      return reply;
    },
  };
}
