import type { ReactNode } from 'react';
import { Figure, FigureRow } from '../../../kit/display/Figure';
import { BLANK, count, quantity, roundKwh, yuan } from '../../../kit/format';
import { type Choice, type Dashboard, lengthOf, ordersLink } from './choice';
import { percent } from './Ranking';
import { useText } from './text';

const yuanPerKwh = quantity(100, 3);

export function Headlines({ dashboard, choice }: { dashboard: Dashboard; choice: Choice }): ReactNode {
  const t = useText();
  const { total, previous, bands } = dashboard;
  const to = ordersLink(choice);
  const valleyWh = bands
    .filter(({ band }) => band === 'valley' || band === 'deepValley')
    .reduce((sum, { energyWh }) => sum + energyWh, 0);

  function change(field: keyof typeof previous): string {
    const days = lengthOf(choice);
    if (!previous[field]) return t('nothingBefore', { days });
    const growth = total[field] / previous[field] - 1;
    return t('change', { days, change: `${growth < 0 ? '−' : '+'}${percent(Math.abs(growth))}` });
  }

  return (
    <FigureRow>
      <Figure
        label={t('energy')}
        icon="battery-charge-line"
        value={roundKwh(total.energyWh)}
        note={change('energyWh')}
        to={to}
      />
      <Figure
        label={t('cost')}
        icon="money-cny-circle-line"
        value={yuan(total.amountFen)}
        note={[change('amountFen'), total.surchargeFen && t('surcharge', { yuan: yuan(total.surchargeFen) })]
          .filter(Boolean)
          .join(' · ')}
        to={to}
      />
      <Figure label={t('orders')} icon="bill-line" value={count(total.orders)} note={change('orders')} to={to} />
      <Figure
        label={t('meanPrice')}
        icon="price-tag-3-line"
        value={total.energyWh ? yuanPerKwh((total.amountFen * 1000) / total.energyWh) : BLANK}
        note={total.energyWh ? t('valleyFraction', { fraction: percent(valleyWh / total.energyWh) }) : ''}
        to={to}
      />
    </FigureRow>
  );
}
