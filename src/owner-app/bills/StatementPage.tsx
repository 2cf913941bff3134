import { type ReactNode, useState } from 'react';
import { type Output, useRead } from '../kit/api';
import { t } from '../kit/device';
import { Choice, Field } from '../kit/form';
import { day, kwh, moment, monthName, thisMonth, yuan } from '../kit/format';
import { Card, Loaded, Note, Row, Screen } from '../kit/layout';
import { AskButton } from '../kit/sheet';
import { isInWechat } from '../sign-in/wechat';

type Statement = Output<'statement'>;

function Paper({ statement }: { statement: Statement }): ReactNode {
  const {
    month,
    ownerName,
    phone,
    car,
    lines,
    totalFen,
    energyWh,
    adjustmentWh,
    closedAt,
    waitingCount,
    serviceFen,
    valleySavedFen,
  } = statement;
  const paid = lines.filter(({ role }) => role !== 'host');
  return (
    <Card title={t(`${monthName(month)}充电对账单`, `Charging statement, ${monthName(month)}`)}>
      <p>{[ownerName, phone, car?.plate, car?.vin].filter(Boolean).join(' · ')}</p>
      <table>
        <thead>
          <tr>
            <th>{t('开始时间', 'Started')}</th>
            <th>{t('度', 'kWh')}</th>
            <th>{t('金额', 'Amount')}</th>
          </tr>
        </thead>
        <tbody>
          {paid.map(({ orderId, role, adjusts, startedAt, pileCode, carName, refunded, ...line }) => (
            <tr key={`${orderId} ${role} ${adjusts}`}>
              <td>
                {moment(startedAt)}
                <small>
                  {[
                    pileCode,
                    !car && carName,
                    adjusts && t(`调整 ${adjusts}`, `adjusts ${adjusts}`),
                    refunded && t('已退款', 'refunded'),
                  ]
                    .filter(Boolean)
                    .join(' · ')}
                </small>
              </td>
              <td>{kwh(line.energyWh)}</td>
              <td>{yuan(line.amountFen)}</td>
            </tr>
          ))}
        </tbody>
        <tbody>
          <tr>
            <th>{t('合计', 'Total')}</th>
            <th>{kwh(energyWh + adjustmentWh)}</th>
            <th>{yuan(totalFen)}</th>
          </tr>
        </tbody>
      </table>
      {!!serviceFen && <Row label={t('其中服务费', 'Of which fees')}>{yuan(serviceFen)}</Row>}
      {valleySavedFen > 0 && (
        <Row
          label={t('谷段省下', 'The valley saved')}
          detail={t('与当天最便宜的其他时段相比', "Against each day's cheapest other hour")}
        >
          {yuan(valleySavedFen)}
        </Row>
      )}
      {waitingCount > 0 && (
        <Note tone="warning">
          {t(
            `另有 ${waitingCount} 次充电未结束或待核定，没有计入`,
            `Left out, as not ended or in review: ${waitingCount}`,
          )}
        </Note>
      )}
      <small>
        {closedAt
          ? t(`已于 ${day(closedAt)} 关账。`, `Closed on ${day(closedAt)}. `)
          : t('本月尚未关账，金额仍可能变化。', 'The month is not closed, so its figures may change. ')}
        {t('这不是发票', 'This is not a tax invoice')}
      </small>
    </Card>
  );
}

export function StatementPage(): ReactNode {
  const [month, setMonth] = useState(thisMonth());
  const [carId, setCarId] = useState(0);
  const whole = useRead('statement', { month });
  const chosen = useRead('statement', { month, carId: carId || undefined });
  const { cars = [], carlessIds = [] } = whole.data ?? {};
  const options = cars.map(({ id, plate, vin }): [number, string] => [id, plate ?? vin]);
  return (
    <Screen title={t('月度对账单', 'Statement')} back="/bills">
      <div className="stack unprinted">
        <Field
          name="month"
          label={t('月份', 'Month')}
          type="month"
          max={thisMonth()}
          value={month}
          onChange={(value) => setMonth(value || thisMonth())}
        />
        {cars.length > 0 && (
          <Choice
            label={t('车辆', 'Car')}
            options={[[0, t('全部', 'All')], ...options]}
            value={carId}
            onChange={setCarId}
          />
        )}
        {carId > 0 && carlessIds.length > 0 && (
          <Note tone="warning">
            {t(
              `本月有 ${carlessIds.length} 次充电没有指定车辆`,
              `Charges this month that name no car: ${carlessIds.length}`,
            )}
            <AskButton
              title={t('算作这辆车', 'Add them')}
              look="plain"
              call="setCar"
              input={{ orderIds: carlessIds, carId }}
            >
              {t(
                `把这 ${carlessIds.length} 次充电记到这辆车上。以后可在每次充电的详情里更改`,
                `These ${carlessIds.length} go to this car. You can change each one on its own page`,
              )}
              {whole.data?.closedAt &&
                t(
                  '。本月已关账，更改会作为调整出现在未关账的月份',
                  '. This month is closed, so the change shows as an adjustment in the open one',
                )}
            </AskButton>
          </Note>
        )}
      </div>
      <Loaded query={chosen}>{(statement) => <Paper statement={statement} />}</Loaded>
      <div className="stack unprinted">
        {isInWechat() ? (
          <small>
            {t(
              '微信里不能打印：请截图，或从右上角菜单在浏览器中打开',
              'WeChat cannot print. Take a screenshot, or open this in a browser from its menu',
            )}
          </small>
        ) : (
          <button type="button" className="main" onClick={() => print()}>
            {t('打印或存为 PDF', 'Print, or save as PDF')}
          </button>
        )}
      </div>
    </Screen>
  );
}
