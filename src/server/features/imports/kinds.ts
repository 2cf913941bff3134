import type { ImportKind } from '../../../contract/imports/import-fields';
import { orderImporter } from './orders';
import { pileImporter } from './piles';
import type { Importer } from './plan';

export const IMPORTERS: Record<ImportKind, Importer<unknown>> = {
  pile: pileImporter,
  order: orderImporter as Importer<unknown>,
};
