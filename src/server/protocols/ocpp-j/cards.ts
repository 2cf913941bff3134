import type { CommandOutcome, DeviceTraits, OfflineCard, TagTerms } from '../port';
import { type Answer, outcomeOf } from './dialect';
import { withFallbacks } from './fallbacks';

export interface CardList {
  /** The version that the pile holds. */
  version: number;
  perMessage: number | null;
  send(cards: OfflineCard[], version: number, updateType: 'Full' | 'Differential'): Promise<Answer>;
}

const USUAL_PER_MESSAGE = 20;

/** The schemas take no year of five digits, which is where "valid until 9999-12-31" ends in some zones. */
const LAST_INSTANT_MS = Date.UTC(9999, 11, 31);

export function expiryOf({ validUntilMs }: TagTerms): string | undefined {
  return validUntilMs === null ? undefined : new Date(Math.min(validUntilMs, LAST_INSTANT_MS)).toISOString();
}

/** Replaces a pile's list: one Full update, and Differentials for what does not fit in it. */
export function replaceCards(cards: OfflineCard[], list: CardList, traits: DeviceTraits): Promise<CommandOutcome> {
  const size = list.perMessage || USUAL_PER_MESSAGE;
  let version = Math.max(list.version, 0);
  async function sendAll(listed: OfflineCard[]): Promise<CommandOutcome> {
    for (let from = 0; from === 0 || from < listed.length; from += size) {
      const outcome = outcomeOf(
        await list.send(listed.slice(from, from + size), ++version, from ? 'Differential' : 'Full'),
      );
      if (outcome.status !== 'accepted') return outcome;
    }
    return { status: 'accepted', result: listed.length };
  }
  // An expiry is never left out, or the card would work offline for ever.
  const ungrouped = cards.map((card) => ({ ...card, terms: { ...card.terms, group: null } }));
  return withFallbacks(traits, [cards.length > 0 && 'listWithoutGroups'], async (uses) => {
    const listed = uses('listWithoutGroups') ? ungrouped : cards;
    const outcome = await sendAll(listed);
    // After either of these the standard has us begin again with a Full update.
    return /^(Failed|VersionMismatch)$/i.test(outcome.detail ?? '') ? sendAll(listed) : outcome;
  });
}

/** Explains a refused list where the pile has said that switching lists on takes a restart. */
export function afterSwitchingOn(switched: CommandOutcome, outcome: CommandOutcome): CommandOutcome {
  if (outcome.status !== 'rejected' || switched.status !== 'accepted' || !switched.problem) return outcome;
  const problem = {
    zh: '已开启离线卡功能，重启此桩后请重新下发',
    en: 'Offline cards are now switched on. Restart the pile, then send them again',
  };
  return { ...outcome, problem };
}
