import type { ReactNode } from 'react';
import type { MyOrder } from '../../contract/owner-app/bills';
import { useRead } from '../kit/api';
import { t } from '../kit/device';
import { energy, kwh, moment, monthName, thisMonth, yuan } from '../kit/format';
import { Card, Figures, Loaded, Row, Screen } from '../kit/layout';
import { Paged } from '../kit/Paged';

export function whoseWords({ role, personName, pileCode }: MyOrder): string {
  if (role === 'own') return personName ?? pileCode;
  if (role === 'host') return t(`邻居 ${personName}`, `Guest ${personName}`);
  return role === 'guest'
    ? t(`在 ${personName} 的桩`, `At ${personName}'s`)
    : t(`由 ${personName} 付费`, `Paid by ${personName}`);
}

export function amountWords({ status, amountFen }: MyOrder): string {
  if (status === 'charging') return t('充电中', 'Charging');
  return amountFen === null || status === 'review' ? t('待核定', 'In review') : yuan(amountFen);
}

export function BillsPage(): ReactNode {
  const month = thisMonth();
  return (
    <Screen title={t('账单', 'Bills')}>
      <Card title={monthName(month)}>
        <Loaded query={useRead('statement', { month })}>
          {({ totalFen, energyWh, valleySavedFen, incomeFen }) => (
            <>
              <Figures
                items={[
                  [t('电费', 'Cost'), yuan(totalFen)],
                  [t('电量 (度)', 'kWh'), kwh(energyWh)],
                  [t('谷段省下', 'Valley saved'), yuan(valleySavedFen)],
                ]}
              />
              {incomeFen !== 0 && <Row label={t('邻居充电，您应得', 'Yours from guests')}>{yuan(incomeFen)}</Row>}
            </>
          )}
        </Loaded>
        <Row
          label={t('月度对账单', 'Monthly statement')}
          detail={t('可按车辆打印，交给单位报销', 'By car, to print for an employer')}
          to="/bills/statement"
        />
      </Card>
      <Card title={t('充电记录', 'Charges')}>
        <Paged call="orders" empty={t('还没有充电记录', 'No charges yet')}>
          {(order) => (
            <Row
              key={order.id}
              to={`/bills/${order.id}`}
              label={moment(order.startedAt)}
              detail={`${energy(order.energyWh)} · ${whoseWords(order)}`}
            >
              <strong>{amountWords(order)}</strong>
            </Row>
          )}
        </Paged>
      </Card>
    </Screen>
  );
}
