import type { ReactNode } from 'react';
import { type Input, type Output, useRead } from '../kit/api';
import { t } from '../kit/device';
import { kwh, yuan } from '../kit/format';
import { Figures, Loaded, Note } from '../kit/layout';

type Slots = Output<'previewPlan'>['slots'];

function runsOf(slots: Slots): string {
  const isOn = (index: number): boolean => !!slots[index]?.energyWh;
  return slots
    .map(({ from, to }, index) =>
      isOn(index) ? `${isOn(index - 1) ? '' : ` ${from}–`}${isOn(index + 1) ? '' : to}` : '',
    )
    .join('')
    .trim()
    .replaceAll(' ', ', ');
}

/** A bar for each quarter of an hour, as high as its price, and coloured where the car charges. */
function Picture({ slots }: { slots: Slots }): ReactNode {
  const highest = Math.max(...slots.map(({ price }) => Number(price)));
  const heightOf = (price: string): number => (highest ? Math.max(8, (100 * Number(price)) / highest) : 50);
  return (
    <div>
      <svg
        className="chart"
        viewBox={`0 0 ${slots.length} 100`}
        preserveAspectRatio="none"
        role="img"
        aria-label={t('各时段的电价，和安排充电的时段', 'The price of each hour, and the hours that are planned')}
      >
        {slots.map(({ from, price, energyWh }, index) => (
          <rect
            key={from}
            x={index + 0.08}
            width={0.84}
            y={100 - heightOf(price)}
            height={heightOf(price)}
            fill={energyWh ? 'var(--brand)' : 'var(--bar)'}
          />
        ))}
      </svg>
      <div className="axis quiet">
        {[slots[0]?.from, slots[Math.floor(slots.length / 2)]?.from, slots.at(-1)?.to].map((clock, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the three places never move, and two may hold one time
          <span key={index}>{clock}</span>
        ))}
      </div>
    </div>
  );
}

export function Shortfall({ shortWh }: { shortWh: number }): ReactNode {
  return (
    <Note tone="warning">
      {t(
        `来不及：还差 ${kwh(shortWh)} 度。请早点插枪，或晚点用车`,
        `It cannot fit: ${kwh(shortWh)} kWh short. Plug in earlier, or leave later`,
      )}
    </Note>
  );
}

export function PlanPreview({ target }: { target: Input<'previewPlan'> }): ReactNode {
  const query = useRead('previewPlan', target, { keepsLast: true });
  return (
    <Loaded query={query}>
      {({ slots, costFen, savingFen, shortWh, powerW }) => (
        <>
          <Picture slots={slots} />
          <strong>{t(`充电时段 ${runsOf(slots)}`, `Charges ${runsOf(slots)}`)}</strong>
          {costFen !== null && (
            <Figures
              items={[
                [t('预计电费', 'Expected cost'), yuan(costFen)],
                [t('比插上就充省', 'Saved by waiting'), yuan(savingFen)],
              ]}
            />
          )}
          {shortWh > 0 && <Shortfall shortWh={shortWh} />}
          <small>
            {t(
              `柱子的高低是电价。按 ${(powerW / 1000).toFixed(1)} kW 和今天的电价估算，不含阶梯加价；车充得慢或先充满，电量会少些`,
              `The bars show the price. It assumes ${(powerW / 1000).toFixed(1)} kW and today's prices, with no tier's surcharge. A car that is slower, or full sooner, takes less`,
            )}
          </small>
        </>
      )}
    </Loaded>
  );
}
