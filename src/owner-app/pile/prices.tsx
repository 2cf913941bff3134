import type { ReactNode } from 'react';
import { hoursIn } from '../../contract/commands/hour-words';
import type { Offer, Prices } from '../../contract/owner-app/piles';
import { language, t } from '../kit/device';
import { yuan } from '../kit/format';
import { Row, Unbroken } from '../kit/layout';

export const perKwh = (price: string): string => t(`¥${price}/度`, `¥${price}/kWh`);

export function PriceList({ prices: { hours, hasTiers } }: { prices: Prices }): ReactNode {
  if (!hours.length)
    return (
      <p className="quiet">
        {t('此桩还没有电价，费用由客服事后核定', 'This pile has no tariff yet. Staff will price a charge afterwards')}
      </p>
    );
  return (
    <>
      {[...new Set(hours.map(({ price }) => price))].map((price) => (
        <Row
          key={price}
          label={
            <small>
              <Unbroken>
                {hours.flatMap(({ from, to, price: own }) => (own === price ? `${from}–${to}` : [])).join(', ')}
              </Unbroken>
            </small>
          }
        >
          <strong>{perKwh(price)}</strong>
        </Row>
      ))}
      {hasTiers && (
        <small>
          {t('阶梯电价：此桩用电超过档位后另有加价', 'A surcharge is added once the pile has passed a tier')}
        </small>
      )}
    </>
  );
}

export function offerWords({ isFamily, serviceFee, validUntil, unpaidLimitFen, ...window }: Offer): string {
  const isAlways =
    window.weekdays.length === 7 && window.from.replace('24:', '00:') === window.to.replace('24:', '00:');
  return [
    isAlways ? t('随时', 'Any time') : hoursIn([window], language()),
    isFamily ? t('家人，免费', 'family, free') : t(`服务费 ${perKwh(serviceFee)}`, `fee ${perKwh(serviceFee)}`),
    !isFamily &&
      unpaidLimitFen !== null &&
      t(`欠费上限 ${yuan(unpaidLimitFen)}`, `at most ${yuan(unpaidLimitFen)} unpaid`),
    validUntil && t(`至 ${validUntil}`, `until ${validUntil}`),
  ]
    .filter(Boolean)
    .join(' · ');
}
