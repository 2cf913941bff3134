import type { ImportKind } from '../../../contract/imports/import-fields';
import { orderImporter } from './orders';
import { pileImporter } from './piles';
import type { RowImporter } from './plan';

export const IMPORTERS: Record<ImportKind, RowImporter<unknown>> = { pile: pileImporter, order: orderImporter };
