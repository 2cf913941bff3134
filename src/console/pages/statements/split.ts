import type { Split } from '../../../contract/statements/statements';

const PARTS = ['electricity', 'service', 'surcharge', 'unsplit'] as const;

/** The parts of an amount to show for these figures. An unsplit part is shown only where there is one. */
export function partsOf(splits: Split[]): { name: (typeof PARTS)[number]; field: keyof Split }[] {
  const hasUnsplit = splits.some(({ unsplitFen }) => unsplitFen !== 0);
  return PARTS.filter((name) => name !== 'unsplit' || hasUnsplit).map((name) => ({ name, field: `${name}Fen` }));
}
