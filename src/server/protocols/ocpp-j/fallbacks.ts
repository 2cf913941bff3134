import type { Workaround } from '../../../contract/commands/workarounds';
import type { CommandOutcome, DeviceTraits } from '../port';

/** Says whether a request is to be sent with a workaround. */
export type Form = (workaround: Workaround) => boolean;
type Attempt = (uses: Form) => Promise<CommandOutcome>;

export function usualForm({ workarounds }: DeviceTraits): Form {
  return (workaround) => workarounds.has(workaround);
}

/** Silence is never followed by another form: the pile may have acted on the first. */
export function isWorthAnotherForm({ status, detail = '' }: CommandOutcome): boolean {
  return status === 'rejected' && !detail.startsWith('NotImplemented');
}

/**
 * Tries a refused request with each candidate switched on, or off if it was on, and remembers the switch that worked.
 * Resolves to undefined when the pile refuses them all.
 */
export async function tryOtherForms(
  { workarounds }: DeviceTraits,
  candidates: (Workaround | false)[],
  attempt: Attempt,
): Promise<CommandOutcome | undefined> {
  for (const candidate of candidates.filter((each) => each !== false)) {
    const outcome = await attempt((each) => workarounds.has(each) !== (each === candidate));
    if (outcome.status === 'accepted' && !workarounds.delete(candidate)) workarounds.add(candidate);
    if (outcome.status !== 'rejected') return outcome;
  }
  return undefined;
}

/** Sends a request in the form that last worked, then in the others. If all are refused, the first refusal stands. */
export async function withFallbacks(
  traits: DeviceTraits,
  candidates: (Workaround | false)[],
  attempt: Attempt,
): Promise<CommandOutcome> {
  const first = await attempt(usualForm(traits));
  return isWorthAnotherForm(first) ? ((await tryOtherForms(traits, candidates, attempt)) ?? first) : first;
}
