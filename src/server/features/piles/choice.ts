import type { z } from 'zod';
import type { PileChoice } from '../../../contract/piles/pile-choice';
import type { View } from '../../kernel/view';
import { allOf, among } from '../../platform/db/conditions';
import { pileFilters } from './filters';
import { visiblePiles } from './find';

/** The piles that an action on many is for. It selects no column yet. */
export function chosenPiles(view: Pick<View, 'db' | 'actor' | 'zone'>, choice: z.output<typeof PileChoice>) {
  const { ids, ownerIds, filter = {} } = choice;
  return visiblePiles(view.db, view.actor)
    .clearSelect()
    .where(allOf(ids && among('piles.id', ids), ownerIds && among('piles.ownerId', ownerIds)))
    .where(pileFilters(view, filter));
}
