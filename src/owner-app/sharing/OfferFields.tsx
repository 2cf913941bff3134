import { type ReactNode, useState } from 'react';
import type { Offer } from '../../contract/owner-app/piles';
import { fenToYuan } from '../../pricing/money';
import type { Input } from '../kit/api';
import { t } from '../kit/device';
import { Choice, Field, Weekdays } from '../kit/form';

const DAYTIME = { from: '09:00', to: '18:00' };
const ALL_DAY = { from: '00:00', to: '00:00' };

export const usualOffer = (unpaidLimitFen: number): Offer => ({
  isFamily: false,
  weekdays: [1, 2, 3, 4, 5, 6, 7],
  ...DAYTIME,
  serviceFee: '0.30',
  validUntil: null,
  unpaidLimitFen,
});

/** The fields of an offer, and what they come to. */
export function useOffer(initial: Offer, platformPercent: number): [Input<'invite'>['offer'], ReactNode] {
  const [offer, setOffer] = useState({
    ...initial,
    from: initial.from.replace('24:', '00:'),
    to: initial.to.replace('24:', '00:'),
  });
  const [limit, setLimit] = useState(initial.unpaidLimitFen === null ? '' : fenToYuan(initial.unpaidLimitFen));
  const change = (part: Partial<Offer>): void => setOffer({ ...offer, ...part });
  const { isFamily, weekdays, from, to, serviceFee, validUntil } = offer;
  const usual = isFamily ? ALL_DAY : DAYTIME;
  const hasUsualHours = from === usual.from && to === usual.to;
  const kinds: [boolean, string][] = [
    [false, t('邻居', 'Neighbour')],
    [true, t('家人，免费', 'Family, free')],
  ];
  const fields = (
    <>
      <Choice
        label={t('关系', 'Who')}
        options={kinds}
        value={isFamily}
        onChange={(value) => change({ isFamily: value, ...(hasUsualHours && (value ? ALL_DAY : DAYTIME)) })}
      />
      <Weekdays label={t('哪几天', 'On')} value={weekdays} onChange={(days) => change({ weekdays: days })} />
      <div className="halves">
        <Field
          name="offer.from"
          label={t('从', 'From')}
          type="time"
          required
          value={from}
          onChange={(value) => change({ from: value })}
        />
        <Field
          name="offer.to"
          label={t('到', 'To')}
          type="time"
          required
          value={to}
          onChange={(value) => change({ to: value })}
        />
      </div>
      <small>
        {t('两个时间相同表示全天。', 'Equal times mean all day. ')}
        {isFamily
          ? t('家人也按您的计划充电，急用时可以“立即充电”', 'Family charge by your plan too, and can press Charge now')
          : t(
              '这些时段里您的充电计划不起作用，对您自己的车也一样',
              'Your plan does not hold in these hours, for your own car either',
            )}
      </small>
      {!isFamily && (
        <>
          <div className="halves">
            <Field
              name="offer.serviceFee"
              label={t('服务费（元/度）', 'Fee (¥ per kWh)')}
              inputMode="decimal"
              required
              value={serviceFee}
              onChange={(value) => change({ serviceFee: value })}
            />
            <Field
              name="offer.unpaidLimitFen"
              label={t('欠费上限（元）', 'Most unpaid (¥)')}
              type="number"
              min={0}
              max={100_000}
              step={0.01}
              placeholder={t('不限', 'No limit')}
              value={limit}
              onChange={setLimit}
            />
          </div>
          <small>
            {t(
              `邻居把电费和服务费直接付给您。服务费的 ${platformPercent}% 归平台，由您另行支付`,
              `They pay you directly, for the electricity and the fee. You then owe the platform ${platformPercent}% of the fee`,
            )}
          </small>
        </>
      )}
      <Field
        name="offer.validUntil"
        label={t('最后一天（可不填）', 'Last day (optional)')}
        type="date"
        value={validUntil ?? ''}
        onChange={(value) => change({ validUntil: value || null })}
      />
    </>
  );
  const money = isFamily
    ? { serviceFee: '0', unpaidLimitFen: null }
    : { unpaidLimitFen: limit ? Math.round(Number(limit) * 100) : null };
  return [{ ...offer, ...money }, fields];
}
