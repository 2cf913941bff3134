import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { pileWordsIn } from '../../contract/commands/pile-words';
import { BAND_NAMES } from '../../contract/tariffs/band-names';
import { type Output, useRead, useSend } from '../kit/api';
import { language, t } from '../kit/device';
import { clock, kwh, moment, yuan } from '../kit/format';
import { Card, Figures, Loaded, Note, Row, Screen } from '../kit/layout';
import { amountWords, whoseWords } from './BillsPage';

type Order = Output<'order'>;

/** Power over time, on the tariff's valley hours. */
function Curve({ order: { curve, spans } }: { order: Order }): ReactNode {
  const [first, last] = [curve[0], curve.at(-1)];
  const highestW = Math.max(...curve.map(({ powerW }) => powerW));
  if (!first || !last || first.at === last.at || !highestW) return null;
  const x = (at: string): number =>
    (100 * (Date.parse(at) - Date.parse(first.at))) / (Date.parse(last.at) - Date.parse(first.at));
  const valleys = spans.filter(({ band }) => band === 'valley' || band === 'deepValley');
  const steps = curve.map(({ at, powerW }) => `V${100 - (90 * powerW) / highestW}H${x(at)}`).join('');
  return (
    <div>
      <svg
        className="chart"
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={t('功率曲线', 'Power over time')}
      >
        {valleys.map(({ from, to }) => (
          <rect key={from} x={x(from)} width={x(to) - x(from)} height={100} fill="var(--brand-wash)" />
        ))}
        <path
          d={`M0 100${steps}V100`}
          fill="none"
          stroke="var(--brand)"
          strokeWidth={2}
          vectorEffect="non-scaling-stroke"
        />
      </svg>
      <div className="axis quiet">
        <span>{clock(first.at)}</span>
        <span>
          {t('最高', 'Up to')} {(highestW / 1000).toFixed(1)} kW
          {valleys.length > 0 && t('，底色为谷段', ', valley shaded')}
        </span>
        <span>{clock(last.at)}</span>
      </div>
    </div>
  );
}

function Lines({ order }: { order: Order }): ReactNode {
  const { lines, estimated, ownerFen, platformFen, cheapestFen, tariffName } = order;
  return (
    <Card title={t('怎么算的', 'How it adds up')}>
      {lines.map(({ band, tier, tierWh, energyWh, price, serviceFee, amountFen }) => (
        <Row
          key={`${band} ${tier} ${price} ${serviceFee}`}
          label={BAND_NAMES[band][language()] + (tier ? t(` · 第 ${tier} 档加价`, ` · tier ${tier} surcharge`) : '')}
          detail={`${((tierWh ?? energyWh) / 1000).toFixed(3)} kWh × ${Number(serviceFee) ? `(¥${price} + ${t('服务费', 'fee')} ¥${serviceFee})` : `¥${price}`}`}
        >
          {yuan(amountFen)}
        </Row>
      ))}
      {ownerFen !== null && <Row label={t('您应得', 'Your part')}>{yuan(ownerFen)}</Row>}
      {platformFen !== null && <Row label={t('平台分成', "The platform's part")}>{yuan(platformFen)}</Row>}
      {estimated && (
        <small>
          {t(
            '桩没有报告中间的读数，电量按时间平均分到各时段',
            'The pile sent no readings in between, so the energy is spread evenly over the hours',
          )}
        </small>
      )}
      {cheapestFen !== null && (
        <Note tone="good">
          {t(
            `插着枪的时间里挑最便宜的时段充，只要 ${yuan(cheapestFen)}`,
            `In the cheapest hours for which it was plugged in, it would have cost ${yuan(cheapestFen)}`,
          )}
        </Note>
      )}
      <small>{tariffName}</small>
    </Card>
  );
}

function CarChoice({ order: { id, carId } }: { order: Order }): ReactNode {
  const cars = useRead('profile').data?.cars ?? [];
  const setting = useSend('setCar');
  if (!cars.length) return null;
  return (
    <>
      <select
        aria-label={t('哪辆车', 'Which car')}
        value={carId ?? ''}
        onChange={({ target }) => setting.mutate({ orderIds: [id], carId: target.value || null })}
      >
        <option value="">{t('未指定车辆', 'No car named')}</option>
        {cars.map((car) => (
          <option key={car.id} value={car.id}>
            {car.name}
          </option>
        ))}
      </select>
      {setting.error && <Note tone="bad">{setting.error.message}</Note>}
    </>
  );
}

function Bill({ order }: { order: Order }): ReactNode {
  const { id, status, role, startedAt, endedAt, startMethod, stopReason, meterStartWh, meterStopWh } = order;
  const methods = { card: t('刷卡', 'By card'), remote: t('远程', 'Remotely'), plug: t('即插即充', 'By plugging in') };
  return (
    <>
      <Card>
        <Figures
          items={[
            [t('金额', 'Amount'), amountWords(order)],
            [t('电量 (度)', 'kWh'), kwh(order.energyWh)],
          ]}
        />
        <Curve order={order} />
        {status === 'review' && (
          <Note tone="warning">
            {t(
              '数据有疑问，客服核定前不计费',
              'Something is in doubt, so it is not billed until staff have settled it',
            )}
          </Note>
        )}
        {order.flagNotes.map((words) => (
          <Note key={words}>{words}</Note>
        ))}
        {order.wasDecided && <Note>{t('客服处理过此订单', 'Staff have ended, settled or corrected this charge')}</Note>}
        {order.isRefunded && <Note>{t('已退款', 'It was refunded')}</Note>}
      </Card>
      {order.lines.length > 0 && <Lines order={order} />}
      <Card>
        <Row label={t('开始', 'Started')} detail={methods[startMethod]}>
          {moment(startedAt)}
        </Row>
        {endedAt && (
          <Row label={t('结束', 'Ended')} detail={stopReason && pileWordsIn(language(), stopReason)}>
            {moment(endedAt)}
          </Row>
        )}
        {meterStartWh !== null && meterStopWh !== null && (
          <Row label={t('电表 (度)', 'Meter (kWh)')}>{`${kwh(meterStartWh)} → ${kwh(meterStopWh)}`}</Row>
        )}
        <Row label={order.pileCode} detail={order.personName && whoseWords(order)}>
          #{id}
        </Row>
        {(role === 'own' || role === 'guest') && <CarChoice order={order} />}
      </Card>
    </>
  );
}

export function BillPage(): ReactNode {
  const { id = '' } = useParams();
  const query = useRead('order', { id }, { everyMs: (order) => order?.status === 'charging' && 10_000 });
  return (
    <Screen title={t('充电详情', 'Charge')} back="/bills">
      <Loaded query={query}>{(order) => <Bill order={order} />}</Loaded>
    </Screen>
  );
}
