import type { Change } from '../../kernel/change';

/** These lists show a pile's code or owner beside rows of their own, and so change without being written to. */
const SHOWING_A_PILE = ['order', 'alarm', 'share', 'schedule', 'command'];

export function hintListsThatShowPiles({ hint }: Change): void {
  for (const topic of SHOWING_A_PILE) hint(topic);
}
