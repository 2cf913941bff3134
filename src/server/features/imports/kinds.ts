import type { ImportKind } from '../../../contract/imports/import-fields';
import { applicationImporter } from './applications';
import { deviceImporter } from './devices';
import { dueDateImporter } from './due-dates';
import { orderImporter } from './orders';
import { pileImporter } from './piles';
import type { Importer } from './plan';

export const IMPORTERS: Record<ImportKind, Importer<unknown>> = {
  pile: pileImporter,
  order: orderImporter as Importer<unknown>,
  workOrder: applicationImporter,
  device: deviceImporter,
  dueDate: dueDateImporter,
};
