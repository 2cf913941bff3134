import { Card, Flex, Timeline, Typography } from 'antd';
import type { ReactNode } from 'react';
import { commentOnWorkOrder } from '../../../contract/work-orders/work-order-steps';
import type { EventFacts, WorkOrderDetail } from '../../../contract/work-orders/work-orders';
import type { AcceptanceCheck, WorkOrderEventKind } from '../../../contract/work-orders/work-steps';
import { EVENT_NAMES } from '../../../contract/work-orders/work-words';
import { CommentForm } from '../../kit/form/CommentForm';
import { dateMinute, kwh, yuan } from '../../kit/format';
import { useLanguage, useSay } from '../../kit/text';
import { CHECK_LABELS, METHOD_LABELS, REVIEW_ITEM_LABELS } from './labels';
import { useText } from './text';
import styles from './work-orders.module.css';

const COLOURS: Partial<Record<WorkOrderEventKind, string>> = {
  reject: 'red',
  accept: 'green',
  repair: 'green',
  pause: 'gray',
  comment: 'gray',
  editSite: 'gray',
  cancel: 'gray',
};

export function useCheckNames(): (checks: AcceptanceCheck[]) => string {
  const language = useLanguage();
  return (checks) => checks.map((check) => CHECK_LABELS[check][language]).join(language === 'zh' ? '、' : ', ');
}

/** The photos and items that a reviewer returned, in one line. */
export function useReturnedNames(): (facts: EventFacts) => string {
  const language = useLanguage();
  return ({ returnedPhotos = [], returnedItems = [] }) =>
    [...returnedPhotos, ...returnedItems.map((item) => REVIEW_ITEM_LABELS[item][language])].join(
      language === 'zh' ? '、' : ', ',
    );
}

function FactLine({ kind, facts }: { kind: WorkOrderEventKind; facts: EventFacts }): ReactNode {
  const t = useText();
  const [say, checkNames, returnedNames] = [useSay(), useCheckNames(), useReturnedNames()];
  const {
    appointmentAt,
    paidFen,
    method,
    deadlineAt,
    cableM,
    quoteFen,
    feeFen,
    earthOhm,
    failed,
    closingWh,
    openingWh,
  } = facts;
  const parts = [
    facts.installer,
    facts.assignee,
    facts.pileCode,
    deadlineAt && t('factDeadline', { at: dateMinute(deadlineAt) }),
    cableM && t('factCable', { cableM }),
    quoteFen !== undefined && t('factQuote', { amount: yuan(quoteFen) }),
    feeFen !== undefined && (feeFen > 0 || kind === 'fee') && t('factFee', { amount: yuan(feeFen) }),
    appointmentAt && t('factAppointment', { at: dateMinute(appointmentAt) }),
    paidFen && t(paidFen > 0 ? 'factPaid' : 'factRefunded', { amount: yuan(Math.abs(paidFen)) }),
    method && say(METHOD_LABELS[method]),
    facts.electrician && `${facts.electrician} ${facts.certificateCode}`,
    facts.rating && '★'.repeat(facts.rating),
    facts.cableMake,
    facts.breaker,
    returnedNames(facts),
    facts.withoutEvidence && t('factNoEvidence'),
    earthOhm && t('factEarth', { earthOhm }),
    failed?.length && t('factFailed', { checks: checkNames(failed) }),
    openingWh !== undefined &&
      t('factMeters', { closing: closingWh === undefined ? '?' : kwh(closingWh), opening: kwh(openingWh) }),
  ];
  return <div>{parts.filter(Boolean).join(' · ')}</div>;
}

export function History({ order }: { order: WorkOrderDetail }): ReactNode {
  const t = useText();
  const say = useSay();
  const items = order.events.map(({ id, kind, facts, note, by, at }) => ({
    key: id,
    color: COLOURS[kind] ?? 'blue',
    content: (
      <>
        <Flex wrap gap="0 12px">
          <strong>{say(EVENT_NAMES[kind])}</strong>
          <Typography.Text type="secondary">
            {dateMinute(at)} · {by}
          </Typography.Text>
        </Flex>
        <FactLine kind={kind} facts={facts} />
        <div className={styles.note}>{note}</div>
      </>
    ),
  }));
  return (
    <Card role="region" aria-label={t('history')} title={t('history')}>
      <Timeline className={styles.history} items={items} />
      <CommentForm
        endpoint={commentOnWorkOrder}
        fixed={{ id: order.id }}
        name="note"
        draftKey={`comment-${order.id}`}
      />
    </Card>
  );
}
