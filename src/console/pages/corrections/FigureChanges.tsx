import type { ReactNode } from 'react';
import type { OrderFigures } from '../../../contract/corrections/effect';
import { Facts } from '../../kit/display/Facts';
import { BLANK, count, kwh, yuan } from '../../kit/format';
import { useText } from './text';

interface Compared {
  before: OrderFigures;
  after: OrderFigures;
}

const FIGURES = ['energy', 'amount', 'surcharge', 'payer', 'host', 'hostPart', 'tariff'] as const;
type Figure = (typeof FIGURES)[number];

const money = (fen: number | null): string => (fen === null ? BLANK : yuan(fen));

/** Words each figure that differs as a label with "old → new". */
export function useFigureChanges(): (compared: Compared) => string[] {
  const t = useText();
  function worded(figures: OrderFigures): Record<Figure, string> {
    const name = figures.payerName ?? t('nobody');
    return {
      energy: kwh(figures.energyWh),
      amount: money(figures.amountFen),
      surcharge: money(figures.surchargeFen),
      payer: figures.isGuest ? t('asGuest', { name }) : name,
      host: figures.hostName ?? BLANK,
      hostPart: money(figures.hostFen),
      tariff: figures.tariffName ?? BLANK,
    };
  }
  return ({ before, after }) => {
    const [was, is] = [worded(before), worded(after)];
    // Two owners may have the same name.
    const differs = (figure: Figure): boolean =>
      was[figure] !== is[figure] || (figure === 'payer' && before.payerId !== after.payerId);
    return FIGURES.filter(differs).map((figure) => `${t(figure)}: ${was[figure]} → ${is[figure]}`);
  };
}

export function Totals({
  orders,
  beforeFen,
  afterFen,
}: {
  orders: number;
  beforeFen: number;
  afterFen: number;
}): ReactNode {
  const t = useText();
  const differenceFen = afterFen - beforeFen;
  return (
    <Facts
      large
      items={[
        [t('orders'), count(orders)],
        [t('before'), yuan(beforeFen)],
        [t('after'), yuan(afterFen)],
        [t('difference'), `${differenceFen > 0 ? '+' : ''}${yuan(differenceFen)}`],
      ]}
    />
  );
}
