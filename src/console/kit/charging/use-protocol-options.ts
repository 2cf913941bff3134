import type { Protocol } from '../../../contract/piles/piles';
import { PROTOCOLS } from '../../../contract/piles/piles';
import { useSay } from '../text';
import { PROTOCOL_LABELS } from './labels';

export function useProtocolOptions(): { value: Protocol; label: string }[] {
  const say = useSay();
  return PROTOCOLS.map((value) => ({ value, label: say(PROTOCOL_LABELS[value]) }));
}
