import type { ReactNode } from 'react';
import { BAND_NAMES } from '../../../contract/tariffs/band-names';
import type { Band } from '../../../pricing/tariff';
import { ColourTag } from '../display/StatusTag';
import { useSay } from '../text';

/**
 * The colours run from hot to cool as the price falls.
 * They are the same in every theme, and dark text is readable on each.
 */
export const BAND_COLOURS: Record<Band, string> = {
  sharp: '#f4776e',
  peak: '#f7b24a',
  flat: '#74b3f2',
  valley: '#5ccb94',
  deepValley: '#a99bf0',
};

export function BandTag({ band }: { band: Band }): ReactNode {
  return <ColourTag colour={BAND_COLOURS[band]}>{useSay()(BAND_NAMES[band])}</ColourTag>;
}
