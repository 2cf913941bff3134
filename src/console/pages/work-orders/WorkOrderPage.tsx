import { Alert, Steps } from 'antd';
import type { ReactNode } from 'react';
import { recordAcceptance } from '../../../contract/work-orders/work-order-steps';
import { getWorkOrder } from '../../../contract/work-orders/work-orders';
import { stagesOf } from '../../../contract/work-orders/work-steps';
import { COVER_NAMES, KIND_NAMES } from '../../../contract/work-orders/work-words';
import { useIsMobile } from '../../kit/appearance';
import { useCan } from '../../kit/Can';
import { Columns, HeadCard, Page } from '../../kit/display/Page';
import { RecordPage } from '../../kit/display/RecordPage';
import { StatusTag } from '../../kit/display/StatusTag';
import { useTabTitle } from '../../kit/tab';
import { useSay } from '../../kit/text';
import { SiteCard, WorkCard } from './fact-cards';
import { History, useCheckNames, useReturnedNames } from './History';
import { STAGE_LABELS, STAGE_WORK } from './labels';
import { MoneyCard } from './MoneyCard';
import { Photos, QueueNotice } from './Photos';
import { Review } from './Review';
import { StepButtons } from './StepButtons';
import type { StepProps } from './step-parts';
import { TimeLeft } from './TimeLeft';
import { useText } from './text';

/** The warnings at the top of a work order's page. */
function Notices({ order }: StepProps): ReactNode {
  const t = useText();
  const say = useSay();
  const checkNames = useCheckNames();
  const { events, cover, coveredUntil, stage } = order;
  const rejection = stage === 'install' ? events.findLast(({ kind }) => kind === 'reject') : undefined;
  const failed = rejection?.facts.failed;
  const returned = useReturnedNames()(rejection?.facts ?? {});
  const reason = events.findLast(({ kind }) => kind === 'pause')?.note ?? '';
  // A client's application says nothing of the parking, nor of consent.
  const lacksConsent = order.kind !== 'repair' && order.endedAt === null && !order.hasConsent && order.parking !== null;
  return (
    <>
      {order.urgency === 'paused' && <Alert type="warning" showIcon title={t('pausedBecause', { reason })} />}
      {failed && <Alert type="error" showIcon title={t('rejectedBecause', { checks: checkNames(failed) })} />}
      {returned && (
        <Alert type="error" showIcon title={t('returnedBecause', { items: returned, note: rejection?.note ?? '' })} />
      )}
      {lacksConsent && <Alert type="warning" showIcon title={t('noConsent')} />}
      {cover && (
        <Alert
          type={coveredUntil ? 'success' : 'info'}
          showIcon
          title={t(coveredUntil ? 'covered' : 'notCovered', { cover: say(COVER_NAMES[cover]), lastDay: coveredUntil })}
        />
      )}
    </>
  );
}

function WorkOrderView({ order }: StepProps): ReactNode {
  const t = useText();
  const say = useSay();
  const isMobile = useIsMobile();
  const { id, kind, stage } = order;
  useTabTitle({ zh: `工单 ${id}`, en: `Work order ${id}` });
  const stages = stagesOf(kind);
  const isReviewing = useCan()(recordAcceptance) && stage === 'acceptance';
  const tags = (
    <>
      <StatusTag label={STAGE_LABELS[stage]} />
      <TimeLeft order={order} />
    </>
  );
  return (
    <>
      <HeadCard
        title={t('title', { kind: say(KIND_NAMES[kind]), id })}
        tags={tags}
        actions={<StepButtons order={order} />}
      >
        {stage !== 'cancelled' && (
          <Steps
            size="small"
            responsive={false}
            styles={isMobile ? { itemTitle: { fontSize: 12, whiteSpace: 'nowrap' } } : {}}
            titlePlacement={isMobile ? 'vertical' : 'horizontal'}
            current={stages.indexOf(stage)}
            status={stage === 'done' ? 'finish' : 'process'}
            items={stages.map((each) => ({ title: say(STAGE_WORK[each]) }))}
          />
        )}
      </HeadCard>
      <Notices order={order} />
      <QueueNotice />
      {isReviewing && <Review order={order} />}
      <Columns>
        <SiteCard order={order} />
        <WorkCard order={order} />
      </Columns>
      <Columns>
        <Page>
          <Photos order={order} />
          <MoneyCard order={order} />
        </Page>
        <History order={order} />
      </Columns>
    </>
  );
}

export default function WorkOrderPage(): ReactNode {
  return <RecordPage endpoint={getWorkOrder}>{(order) => <WorkOrderView order={order} />}</RecordPage>;
}
