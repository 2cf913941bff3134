import type { ReactNode } from 'react';
import type { OrderFigures } from '../../../contract/corrections/effect';
import { Facts } from '../../kit/display/Facts';
import { BLANK, count, kwh, yuan } from '../../kit/format';
import { useText } from './text';

interface Compared {
  before: OrderFigures;
  after: OrderFigures;
}

/** Words each figure that differs as a label with "old → new". */
export function useFigureChanges(): (compared: Compared) => string[] {
  const t = useText();
  function worded({
    energyWh,
    amountFen,
    payerName,
    isGuest,
    tariffName,
  }: OrderFigures): Record<'energy' | 'amount' | 'payer' | 'tariff', string> {
    const name = payerName ?? t('nobody');
    return {
      energy: kwh(energyWh),
      amount: amountFen === null ? BLANK : yuan(amountFen),
      payer: isGuest ? t('asGuest', { name }) : name,
      tariff: tariffName ?? BLANK,
    };
  }
  return ({ before, after }) => {
    const [was, is] = [worded(before), worded(after)];
    // Two owners may have the same name.
    const differs = (figure: keyof typeof is): boolean =>
      was[figure] !== is[figure] || (figure === 'payer' && before.payerId !== after.payerId);
    const changed = (['energy', 'amount', 'payer', 'tariff'] as const).filter(differs);
    return changed.map((figure) => `${t(figure)}: ${was[figure]} → ${is[figure]}`);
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
