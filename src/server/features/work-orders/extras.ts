import type { Extra, Terms } from '../../../contract/clients/terms';
import type { ChosenExtra } from '../../../contract/work-orders/work-orders';
import { extraFen } from '../../../pricing/cable';
import { fieldRefusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { clientTerms } from '../clients/terms';

export function extrasOf({ extras }: Row<'workOrders'>): ChosenExtra[] {
  return JSON.parse(extras);
}

/** A work order's terms. What its survey priced keeps that price, so that a quote outlives a change of the list. */
export async function termsOfWork(db: Db, order: Row<'workOrders'>): Promise<Terms> {
  const terms = await clientTerms(db, order.clientId);
  const priced = new Map<string, Extra>([...terms.extras, ...extrasOf(order)].map((extra) => [extra.name, extra]));
  return {
    ...terms,
    packageM: order.packageCm === null ? terms.packageM : order.packageCm / 100,
    fenPerMetre: order.fenPerMetre ?? terms.fenPerMetre,
    extras: [...priced.values()],
    // A move or a repair shows no new installation.
    photoSlots: order.kind === 'install' ? terms.photoSlots : [],
  };
}

export function priceExtras({ extras: list }: Terms, chosen: { name: string; quantity: number }[]): ChosenExtra[] {
  return chosen.map(({ name, quantity }) => {
    const extra = list.find((each) => each.name === name);
    if (!extra)
      throw fieldRefusal('extras', 'unknownRecord', {
        zh: `价目表中没有“${name}”`,
        en: `"${name}" is not on the price list`,
      });
    return { ...extra, quantity, amountFen: extraFen(quantity, extra.priceFen) };
  });
}

export function totalFenOf(extras: ChosenExtra[]): number {
  return extras.reduce((sum, { amountFen }) => sum + amountFen, 0);
}
