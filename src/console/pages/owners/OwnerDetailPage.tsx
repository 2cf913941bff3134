import { Button, Typography } from 'antd';
import type { ReactNode } from 'react';
import { listAlarms } from '../../../contract/alarms/alarms';
import { listOrders } from '../../../contract/orders/orders';
import { editOwner, getOwner, type Owner } from '../../../contract/owners/owners';
import { listPiles } from '../../../contract/piles/piles';
import { listCalls } from '../../../contract/service-desk/calls';
import { listShares } from '../../../contract/shares/shares';
import { listWorkOrders } from '../../../contract/work-orders/work-orders';
import { useApi } from '../../kit/api/hooks';
import { Can } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Facts } from '../../kit/display/Facts';
import { HeadCard } from '../../kit/display/Page';
import { RecordPage } from '../../kit/display/RecordPage';
import { SectionTabs } from '../../kit/display/SectionTabs';
import { dateMinute } from '../../kit/format';
import { useEmbeddedList } from '../../kit/list/use-list';
import { useDepartmentName } from '../../kit/pickers/DepartmentPicker';
import { useClientName } from '../../kit/pickers/parties';
import { Masked } from '../../kit/privacy/Masked';
import { useTabTitle } from '../../kit/tab';
import { AlarmsOf } from '../alarms/AlarmsOf';
import { RecentOrders } from '../orders/OrderTable';
import { OwnerDevices } from '../owner-app/OwnerDevices';
import { PileTable } from '../piles/PileTable';
import { CallsOf, LogCallButton } from '../service-desk/calls';
import { WhyNotCharging } from '../service-desk/WhyNotCharging';
import { useBalanceFact } from '../shares/balances';
import { DebtsOf } from '../shares/DebtTable';
import { SharesOf } from '../shares/ShareTable';
import { StatementButton } from '../statements/StatementButton';
import { WorkOrdersOf } from '../work-orders/WorkOrdersOf';
import { EraseButton } from './EraseButton';
import { OwnerCards } from './OwnerCards';
import { OwnerCars } from './OwnerCars';
import { OwnerDialog } from './OwnerDialog';
import { useText } from './text';

/** A company that owns many piles asks about one on that pile's page. */
const MOST_DIAGNOSED = 3;

function OwnerPiles({ owner }: { owner: Owner }): ReactNode {
  const list = useEmbeddedList(listPiles, { ownerId: owner.id });
  return (
    <>
      {list.total <= MOST_DIAGNOSED && list.rows.map((pile) => <WhyNotCharging key={pile.id} pile={pile} isNamed />)}
      <PileTable list={list} owner={owner} />
    </>
  );
}

function OwnerDetail({ owner }: { owner: Owner }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const department = useDepartmentName()(owner.departmentId);
  const client = useClientName()(owner.clientId);
  const ownerId = owner.id;
  const balance = useBalanceFact(ownerId);
  const lastCall = useApi(listCalls, { ownerId, pageSize: 1 }).data?.list[0];
  useTabTitle(owner.name);
  const phone = (
    <Masked by="revealPhone" record={owner}>
      {owner.phone}
    </Masked>
  );
  const actions = (
    <>
      {!owner.erased && <LogCallButton ownerId={ownerId} />}
      <StatementButton ownerId={ownerId} />
      <Can need={editOwner}>
        {!owner.erased && <Button onClick={() => dialog.show(<OwnerDialog owner={owner} />)}>{t('editOwner')}</Button>}
      </Can>
      <EraseButton owner={owner} />
    </>
  );
  const cardsAndCars = owner.erased ? (
    <Typography.Text type="secondary">{t('erasedHasNone')}</Typography.Text>
  ) : (
    <>
      <OwnerCards ownerId={ownerId} />
      <OwnerCars ownerId={ownerId} />
    </>
  );
  const sharing = (
    <>
      <DebtsOf of={{ personId: ownerId }} />
      <SharesOf of={{ ownerId }} />
    </>
  );
  return (
    <>
      <HeadCard title={owner.name} actions={actions}>
        <Facts
          items={[
            [t('phone'), owner.erased ? null : phone],
            department !== undefined && [t('department'), department],
            client !== undefined && [t('client'), client],
            [t('createdAt'), dateMinute(owner.createdAt)],
            balance,
            lastCall !== undefined && [
              t('lastCall'),
              `${dateMinute(lastCall.createdAt)} ${lastCall.summary.slice(0, 60)}`,
            ],
            [t('note'), owner.note],
          ]}
        />
      </HeadCard>
      <Can need={listPiles}>
        <OwnerPiles owner={owner} />
      </Can>
      <SectionTabs
        sections={[
          { key: 'cards', label: t('cardsTab'), content: cardsAndCars },
          {
            key: 'orders',
            label: t('ordersTab'),
            need: listOrders,
            content: <RecentOrders of={{ partyId: ownerId }} />,
          },
          { key: 'calls', label: t('callsTab'), content: <CallsOf ownerId={ownerId} /> },
          {
            key: 'workOrders',
            label: t('workOrdersTab'),
            need: listWorkOrders,
            content: <WorkOrdersOf ownerId={ownerId} />,
          },
          { key: 'alarms', label: t('alarmsTab'), need: listAlarms, content: <AlarmsOf of={{ ownerId }} /> },
          { key: 'shares', label: t('sharesTab'), need: listShares, content: sharing },
          { key: 'app', label: t('appTab'), content: <OwnerDevices owner={owner} /> },
        ]}
      />
      {dialog.element}
    </>
  );
}

export default function OwnerDetailPage(): ReactNode {
  return <RecordPage endpoint={getOwner}>{(owner) => <OwnerDetail owner={owner} />}</RecordPage>;
}
