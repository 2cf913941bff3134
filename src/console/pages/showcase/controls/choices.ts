import { useText } from './text';

export type Word = keyof typeof useText.wording.zh;

export const BANDS: Word[] = ['sharp', 'peak', 'flat', 'valley'];
export const ALERTS: Word[] = ['finished', 'faulted', 'offline'];

interface Choices {
  /** The options of a radio group, a select and the like, each named by its own word. */
  options(words: Word[]): { value: Word; label: string }[];
  /** What was chosen, in words. */
  show(chosen: Word | Word[]): string;
  onOrOff(isOn: boolean): string;
}

export function useChoices(): Choices {
  const t = useText();
  return {
    options: (words) => words.map((value) => ({ value, label: t(value) })),
    show: (chosen) =>
      [chosen]
        .flat()
        .map((word) => t(word))
        .join(', '),
    onOrOff: (isOn) => t(isOn ? 'on' : 'off'),
  };
}
