import { believedTime } from '../../../pricing/pile-clock';
import type { Core } from '../../kernel/app';
import { inBatches } from '../../platform/db/batches';
import type { PilePort } from '../../protocols/port';
import type { TurnedAway } from '../orders/refused-starts';
import { overtakeRefusedStarts, storeRefusedStarts } from '../orders/refused-starts';
import type { LinkedPile } from '../piles/presence';

type Judging = Pick<PilePort, 'judge' | 'chargeEvent'>;

type Keeping = Pick<PilePort, 'authorize' | 'refuseStart' | 'chargeEvent'>;

/** Adds to each pile's port that its refusals are kept. The pile gets its answer even if that fails. */
export function keepingRefusals({ commit, hints, log, zone }: Core): (pile: LinkedPile, judging: Judging) => Keeping {
  const store = inBatches(commit, (tx, tries: TurnedAway[]) => storeRefusedStarts(tx, zone, tries).then(() => tries));
  /** So that only the first accepted card after a refusal costs a write. */
  const refusing = new Set<number>();
  const keep = ({ id: pileId, departmentId }: LinkedPile, refusal: Omit<TurnedAway, 'pileId'>): Promise<void> =>
    store({ ...refusal, pileId })
      .then(() => {
        refusing.add(pileId);
        hints.publish('refusedStart', departmentId);
      })
      .catch((err) => log.error({ err, pileId }, 'keeping a refused start failed'));
  const overtake = ({ id: pileId, departmentId }: LinkedPile): Promise<void> =>
    commit((tx) => overtakeRefusedStarts(tx, pileId), { piles: () => [pileId] })
      .then(() => hints.publish('refusedStart', departmentId))
      .catch((err) => log.error({ err, pileId }, 'noting an accepted card failed'));
  return (pile, { judge, chargeEvent }) => ({
    refuseStart: (tag, cause) => keep(pile, { tag, cause, atMs: Date.now() }),
    async authorize(tag) {
      const answer = await judge(tag);
      if (answer.verdict !== 'accepted') await keep(pile, { tag, atMs: Date.now() });
      else if (refusing.delete(pile.id)) await overtake(pile);
      return answer;
    },
    async chargeEvent(event) {
      const reply = await chargeEvent(event);
      if (reply.verdict === null || reply.verdict === 'accepted' || event.end) return reply;
      await keep(pile, { tag: event.tag, atMs: believedTime({ reportedAtMs: event.atMs, arrivedAtMs: Date.now() }) });
      return reply;
    },
  });
}
