import { Alert, Button } from 'antd';
import type { ReactNode } from 'react';
import { listAlarms } from '../../../contract/alarms/alarms';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import { listOrders } from '../../../contract/orders/orders';
import { editPile, getPile } from '../../../contract/piles/piles';
import { listShares } from '../../../contract/shares/shares';
import { openRepair } from '../../../contract/work-orders/work-order-steps';
import { Can } from '../../kit/Can';
import { PILE_STANDING_LABELS } from '../../kit/charging/labels';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Columns, HeadCard } from '../../kit/display/Page';
import { RecordPage } from '../../kit/display/RecordPage';
import { SectionTabs } from '../../kit/display/SectionTabs';
import { StatusTag } from '../../kit/display/StatusTag';
import { useTabTitle } from '../../kit/tab';
import { AlarmsOf } from '../alarms/AlarmsOf';
import { PileAlarms } from '../alarms/PileAlarms';
import { MaintenanceCard } from '../commands/maintenance/MaintenanceCard';
import { CommandLog } from '../commands/pile/commands';
import { AccessDialog } from '../connections/access/AccessDialog';
import { RefusedConnection } from '../connections/access/RefusedConnection';
import { MessageLog } from '../connections/messages/MessageLog';
import { TierUsageTable } from '../corrections/TierUsage';
import { RecentOrders } from '../orders/OrderTable';
import { RefusedStartsOf } from '../orders/refused-starts/RefusedStartTable';
import { ScheduleCard } from '../power/schedules/ScheduleCard';
import { PileTimeline } from '../reports/timeline/PileTimeline';
import { WhyNotCharging } from '../service-desk/WhyNotCharging';
import { SharesOf } from '../shares/ShareTable';
import { RepairDialog } from '../work-orders/opening-dialogs';
import { LiveCard } from './LiveCard';
import { PileLifeMenu } from './life/PileLifeMenu';
import { PileDialog } from './PileDialog';
import { PileFacts } from './PileFacts';
import { useText } from './text';

function PileDetail({ pile }: { pile: OutputOf<typeof getPile> }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const pileId = pile.id;
  useTabTitle(pile.code);

  const actions = (
    <>
      <Can need={openRepair}>
        {!pile.retiredAt && (
          <Button type="primary" onClick={() => dialog.show(<RepairDialog pileCode={pile.code} />)}>
            {t('repair')}
          </Button>
        )}
      </Can>
      <Can need={editPile}>
        <Button onClick={() => dialog.show(<PileDialog pile={pile} />)}>{t('editPile')}</Button>
      </Can>
      <Button onClick={() => dialog.show(<AccessDialog pileId={pileId} onOwnPage />)}>{t('access')}</Button>
      <PileLifeMenu pile={pile} />
    </>
  );

  const orders = (
    <>
      <RecentOrders of={{ pileId }} />
      <TierUsageTable pileId={pileId} />
    </>
  );

  return (
    <>
      <HeadCard
        title={[pile.code, pile.name].filter(Boolean).join(' · ')}
        tags={<StatusTag label={PILE_STANDING_LABELS[pile.standing]} />}
        actions={actions}
      >
        <PileFacts pile={pile} />
      </HeadCard>
      <WhyNotCharging pile={pile} />
      <RefusedConnection pile={pile} />
      {pile.tariffProblem === 'none' && <Alert type="warning" showIcon title={t('noTariffWarning')} />}
      {pile.tariffProblem === 'otherRegion' && (
        <Alert
          type="warning"
          showIcon
          title={t('otherRegionWarning', { region: pile.regionName, name: pile.tariffName })}
        />
      )}
      <PileAlarms pileId={pileId} />
      <Columns>
        <LiveCard pile={pile} />
        <ScheduleCard pile={pile} />
      </Columns>
      <SectionTabs
        sections={[
          { key: 'orders', label: t('ordersTab'), need: listOrders, content: orders },
          { key: 'alarms', label: t('alarmsTab'), need: listAlarms, content: <AlarmsOf of={{ pileId }} /> },
          { key: 'maintenance', label: t('maintenanceTab'), content: <MaintenanceCard pile={pile} /> },
          { key: 'timeline', label: t('timelineTab'), content: <PileTimeline pileId={pileId} /> },
          {
            key: 'shares',
            label: t('sharesTab'),
            need: listShares,
            content: <SharesOf of={{ pileId }} pileCode={pile.code} />,
          },
          { key: 'refused', label: t('refusedTab'), content: <RefusedStartsOf pileId={pileId} /> },
          { key: 'commands', label: t('commandsTab'), content: <CommandLog pileId={pileId} /> },
          { key: 'messages', label: t('messagesTab'), content: <MessageLog pileId={pileId} /> },
        ]}
      />
      {dialog.element}
    </>
  );
}

export default function PileDetailPage(): ReactNode {
  return <RecordPage endpoint={getPile}>{(pile) => <PileDetail pile={pile} />}</RecordPage>;
}
