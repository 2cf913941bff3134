import type { Change } from '../../kernel/change';
import { HIDDEN } from '../../kernel/erasure';
import { withoutIdNumbers } from '../../kernel/masking';
import { found, Refusal } from '../../kernel/refusal';
import { maskPhonesIn } from '../../platform/phones';
import { findOwner } from './queries';

/** Gives a value whole, and logs why. People who may not see the value read the reason, so that must not repeat it. */
export function reveal({ audit }: Change, subject: string, value: string | null, reason: string): { value: string } {
  if (!value) throw new Refusal(404, 'nothingToReveal', { zh: '没有可查看的内容', en: 'There is nothing to reveal' });
  audit({ subject, detail: { reason: withoutIdNumbers(maskPhonesIn(reason)).replaceAll(value, HIDDEN) } });
  return { value };
}

export async function revealPhone(
  change: Change,
  { id, reason }: { id: number; reason: string },
): Promise<{ value: string }> {
  return reveal(change, `#${id}`, found(await findOwner(change.tx, change.actor, id)).phone, reason);
}
