import { Button, Card, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import { listWorkOrders, type WorkOrder } from '../../../contract/work-orders/work-orders';
import { KIND_NAMES } from '../../../contract/work-orders/work-words';
import { useApi } from '../../kit/api/hooks';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Loaded } from '../../kit/display/Loaded';
import { PageLink } from '../../kit/display/PageLink';
import { StatusTag } from '../../kit/display/StatusTag';
import { dateMinute, day } from '../../kit/format';
import { useSay } from '../../kit/text';
import { ContactDialog, ReachButtons } from './contact';
import { pathOf, STAGE_LABELS } from './labels';
import { QueueNotice } from './Photos';
import { DueTime, TimeLeft } from './TimeLeft';
import { useText } from './text';
import styles from './work-orders.module.css';

const GROUPS = ['jobsToday', 'jobsReturned', 'jobsToContact', 'jobsToBook', 'jobsLater', 'jobsWaiting'] as const;
const MOST_SHOWN = 200;

function groupOf({ stage, urgency, appointmentAt, returns, contactDueAt }: WorkOrder): (typeof GROUPS)[number] {
  if (urgency === 'paused' || stage === 'acceptance' || stage === 'dispatch') return 'jobsWaiting';
  // An appointment that was missed stays among today's.
  if (appointmentAt) return day(appointmentAt) <= day(Date.now()) ? 'jobsToday' : 'jobsLater';
  if (returns) return 'jobsReturned';
  return contactDueAt ? 'jobsToContact' : 'jobsToBook';
}

function Job({ order }: { order: WorkOrder }): ReactNode {
  const [t, say, dialog] = [useText(), useSay(), useDialog()];
  const { id, kind, stage, contactName, regionName, address, appointmentAt, contactDueAt } = order;
  return (
    <li className={styles.job}>
      <PageLink to={pathOf(id)} className={styles.cardHead}>
        <strong>
          {say(KIND_NAMES[kind])} {id} · {contactName}
        </strong>
        <span>
          <StatusTag label={STAGE_LABELS[stage]} /> <TimeLeft order={order} />
        </span>
      </PageLink>
      <Typography.Text type="secondary">
        {regionName} {address}
      </Typography.Text>
      {appointmentAt && (
        <span>
          {t('appointment')} {dateMinute(appointmentAt)}
        </span>
      )}
      {contactDueAt && (
        <span>
          {t('contactDue')} <DueTime at={contactDueAt} />
        </span>
      )}
      {groupOf(order) !== 'jobsWaiting' && (
        <Flex wrap gap="small" align="center">
          <ReachButtons id={id} />
          <Button onClick={() => dialog.show(<ContactDialog order={order} />)}>{t('contact')}</Button>
        </Flex>
      )}
      {dialog.element}
    </li>
  );
}

/** An installer's home page: their own jobs and their firm's unassigned ones, the most pressing first. */
export function TodaysJobs(): ReactNode {
  const t = useText();
  const query = useApi(
    listWorkOrders,
    { stage: 'open', forMe: true, sortBy: 'deadlineAt', pageSize: MOST_SHOWN },
    { quiet: true },
  );
  function groups({ list, total }: OutputOf<typeof listWorkOrders>): ReactNode {
    const byTime = list.toSorted((a, b) => (a.appointmentAt ?? '').localeCompare(b.appointmentAt ?? ''));
    return (
      <>
        {!total && <Card>{t('noJobs')}</Card>}
        {GROUPS.map((group) => {
          const jobs = byTime.filter((order) => groupOf(order) === group);
          return (
            jobs.length > 0 && (
              <Card key={group} role="region" aria-label={t(group)} size="small" title={`${t(group)} (${jobs.length})`}>
                <ul className={styles.jobs}>
                  {jobs.map((order) => (
                    <Job key={order.id} order={order} />
                  ))}
                </ul>
              </Card>
            )
          );
        })}
        {total > list.length && <PageLink to="/service/workOrders?stage=open">{t('seeAll', { total })}</PageLink>}
      </>
    );
  }
  return (
    <>
      <QueueNotice />
      <Loaded query={query}>{groups}</Loaded>
    </>
  );
}
