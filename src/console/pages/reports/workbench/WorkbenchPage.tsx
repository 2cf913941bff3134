import type { ReactNode } from 'react';
import { listUsers } from '../../../../contract/accounts/users';
import { type Alarm, listAlarms } from '../../../../contract/alarms/alarms';
import { listIncidents } from '../../../../contract/alarms/incidents';
import { ACTIONS, listCommands } from '../../../../contract/commands/commands';
import { listElectricians } from '../../../../contract/firms/electricians';
import { listCampaigns } from '../../../../contract/firmware/campaigns';
import { listOrders, listUnmatchedStops } from '../../../../contract/orders/orders';
import { listPiles, type Pile } from '../../../../contract/piles/piles';
import { listCalls } from '../../../../contract/service-desk/calls';
import { recordAcceptance } from '../../../../contract/work-orders/work-order-steps';
import { listWorkOrders, type WorkOrder } from '../../../../contract/work-orders/work-orders';
import { Can } from '../../../kit/Can';
import { COMMAND_STATUS_LABELS } from '../../../kit/charging/labels';
import { dateMinute, day, kwh } from '../../../kit/format';
import { useFirms } from '../../../kit/pickers/parties';
import { useSay } from '../../../kit/text';
import { SecurityWarnings } from '../../system/security/SecurityWarnings';
import { type Item, Queue } from './Queue';
import { useText } from './text';
import styles from './workbench.module.css';

/** A failed command cannot be marked as handled, so it leaves the workbench after this many days. */
const COMMAND_DAYS = 7;

const joined = (...parts: (string | null)[]): string => parts.filter(Boolean).join(' · ');

function describeAlarm({ id, pileCode, title, raisedAt }: Alarm): Item {
  return { name: pileCode, about: title, at: raisedAt, to: `/operations/alarms/${id}` };
}

function describeTariffProblem({ id, code, regionName, tariffName }: Pile): Item {
  return { name: code, about: joined(regionName, tariffName), at: null, to: `/charging/piles/${id}` };
}

function describeWork({ id, orderCode, ownerName, regionName, description, createdAt }: WorkOrder): Item {
  return {
    name: orderCode ?? `#${id}`,
    about: joined(ownerName, description, regionName),
    at: createdAt,
    to: `/service/workOrders/${id}`,
  };
}

export default function WorkbenchPage(): ReactNode {
  const t = useText();
  const say = useSay();
  const hasFirms = !!useFirms()?.length;
  return (
    <div className={styles.queues} data-empty={t('noQueues')}>
      <SecurityWarnings />
      <Queue
        title={t('incidents')}
        icon="thunderstorms-line"
        endpoint={listIncidents}
        filters={{ open: true }}
        page="/operations/incidents"
        describe={({ id, title, openAlarms, startedAt }) => ({
          name: t('piles', { count: openAlarms }),
          about: title,
          at: startedAt,
          to: `/operations/incidents/${id}`,
        })}
      />
      <Queue
        title={t('followUps')}
        icon="phone-line"
        endpoint={listCalls}
        filters={{ followUp: 'open', sortBy: 'followUpOn' }}
        page="/charging/calls"
        describe={({ ownerId, ownerName, followUpOn, summary }) => ({
          name: ownerName,
          about: joined(followUpOn, summary),
          at: null,
          to: `/charging/owners/${ownerId}?tab=calls`,
        })}
      />
      <Queue
        title={t('myAlarms')}
        icon="user-received-line"
        endpoint={listAlarms}
        filters={{ status: 'open', mine: true, snoozed: false }}
        page="/operations/alarms"
        describe={describeAlarm}
      />
      <Queue
        title={t('newAlarms')}
        icon="alarm-warning-line"
        endpoint={listAlarms}
        filters={{ status: 'unacknowledged', snoozed: false, inIncident: false }}
        page="/operations/alarms"
        describe={describeAlarm}
      />
      <Queue
        title={t('faultedPiles')}
        icon="charging-pile-line"
        endpoint={listPiles}
        filters={{ standing: 'faulted' }}
        page="/charging/piles"
        describe={({ id, code, ownerName, regionName }) => ({
          name: code,
          about: joined(ownerName, regionName),
          at: null,
          to: `/charging/piles/${id}`,
        })}
      />
      <Queue
        title={t('dueWorkOrders')}
        icon="tools-line"
        endpoint={listWorkOrders}
        filters={{ urgency: 'due' }}
        page="/service/workOrders"
        describe={({ id, urgency, deadlineAt, ownerName }) => ({
          name: `#${id}`,
          about: joined(
            deadlineAt && t(urgency === 'overdue' ? 'overdueSince' : 'dueBy', { time: dateMinute(deadlineAt) }),
            ownerName,
          ),
          at: null,
          to: `/service/workOrders/${id}`,
        })}
      />
      <Queue
        title={t('toDispatch')}
        icon="send-plane-line"
        endpoint={listWorkOrders}
        filters={{ stage: 'dispatch' }}
        page="/service/workOrders"
        describe={describeWork}
      />
      <Can need={recordAcceptance}>
        <Queue
          title={t('toReview')}
          icon="checkbox-multiple-line"
          endpoint={listWorkOrders}
          filters={{ stage: 'acceptance' }}
          page="/service/workOrders"
          describe={describeWork}
        />
      </Can>
      {hasFirms &&
        (['expired', 'expiring'] as const).map((standing) => (
          <Queue
            key={standing}
            title={t(`${standing}Certificates`)}
            icon="id-card-line"
            endpoint={listElectricians}
            filters={{ standing }}
            page="/service/firms?tab=electricians"
            describe={({ name, firmName, validUntil }) => ({ name, about: joined(firmName, validUntil), at: null })}
          />
        ))}
      {(['sim', 'meter'] as const).map((expiring) => (
        <Queue
          key={expiring}
          title={t(`${expiring}Expiring`)}
          icon={expiring === 'sim' ? 'sim-card-line' : 'dashboard-3-line'}
          endpoint={listPiles}
          filters={{ expiring, sortBy: `${expiring}ExpiresOn` }}
          page="/charging/piles"
          describe={(pile) => ({
            name: pile.code,
            about: joined(pile[`${expiring}ExpiresOn`], pile.regionName),
            at: null,
            to: `/charging/piles/${pile.id}`,
          })}
        />
      ))}
      <Queue
        title={t('haltedCampaigns')}
        icon="download-cloud-2-line"
        endpoint={listCampaigns}
        filters={{ status: 'halted' }}
        page="/operations/transfers"
        describe={({ id, model, firmware, standing }) => ({
          name: `${model} → ${firmware}`,
          about: standing,
          at: null,
          to: `/operations/campaigns/${id}`,
        })}
      />
      <Queue
        title={t('inReview')}
        icon="file-search-line"
        endpoint={listOrders}
        filters={{ status: 'review' }}
        page="/charging/orders"
        describe={({ id, pileCode, flagNotes, startedAt }) => ({
          name: pileCode,
          about: flagNotes.at(-1),
          at: startedAt,
          to: `/charging/orders/${id}`,
        })}
      />
      <Queue
        title={t('otherRegionTariffs')}
        icon="price-tag-3-line"
        endpoint={listPiles}
        filters={{ tariffProblem: 'otherRegion' }}
        page="/charging/piles"
        describe={describeTariffProblem}
      />
      <Queue
        title={t('noTariffs')}
        icon="price-tag-3-line"
        endpoint={listPiles}
        filters={{ tariffProblem: 'none' }}
        page="/charging/piles"
        describe={describeTariffProblem}
      />
      <Queue
        title={t('unmatchedStops')}
        icon="link-unlink"
        endpoint={listUnmatchedStops}
        filters={{ dismissed: false }}
        page="/charging/unmatchedStops"
        describe={({ pileCode, meterWh, receivedAt }) => ({
          name: pileCode,
          about: meterWh === null ? null : t('meter', { kwh: kwh(meterWh) }),
          at: receivedAt,
        })}
      />
      <Queue
        title={t('failedCommands', { days: COMMAND_DAYS })}
        icon="remote-control-line"
        endpoint={listCommands}
        filters={{ failed: true, from: day(Date.now() - (COMMAND_DAYS - 1) * 86_400_000) }}
        page="/operations/commands"
        describe={({ pileId, pileCode, action, status, createdAt }) => ({
          name: pileCode,
          about: joined(say(ACTIONS[action].name), say(COMMAND_STATUS_LABELS[status])),
          at: createdAt,
          to: `/charging/piles/${pileId}?tab=commands`,
        })}
      />
      <Queue
        title={t('registrations')}
        icon="user-add-line"
        endpoint={listUsers}
        filters={{ status: 'pending' }}
        page="/setting/userManagement"
        describe={({ username, displayName, datatime }) => ({ name: username, about: displayName, at: datatime })}
      />
    </div>
  );
}
