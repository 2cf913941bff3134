import { Alert, type AlertProps, Select, Typography } from 'antd';
import type { ReactNode } from 'react';
import { type Command, listCommands, sendCommand } from '../../../../contract/commands/commands';
import { getOrder, type OrderStatus } from '../../../../contract/orders/orders';
import type { Pile } from '../../../../contract/piles/piles';
import { useApi } from '../../../kit/api/hooks';
import { useCan } from '../../../kit/Can';
import { COMMAND_ACTION_LABELS, COMMAND_STATUS_LABELS } from '../../../kit/charging/labels';
import { useNowMs } from '../../../kit/display/RelativeTime';
import { Field } from '../../../kit/form/EndpointForm';
import { FormDialog } from '../../../kit/form/FormDialog';
import { clockTime, dateTime } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useEmbeddedList } from '../../../kit/list/use-list';
import { useSay } from '../../../kit/text';
import { useText } from './text';

interface CommandDialogProps {
  pile: Pile;
  action: 'start' | 'stop';
  /** The connectors that the action can apply to. */
  connectors: number[];
}

export function CommandDialog({ pile, action, connectors }: CommandDialogProps): ReactNode {
  const t = useText();
  const title = useSay()(COMMAND_ACTION_LABELS[action]);
  return (
    <FormDialog
      title={title}
      okText={t('send')}
      width={440}
      endpoint={sendCommand}
      fixed={{ code: pile.code, action }}
      initial={{ connector: connectors[0] }}
    >
      <Typography.Paragraph>{t(action === 'start' ? 'askStart' : 'askStop', { code: pile.code })}</Typography.Paragraph>
      <Field name="connector" label={t('connector')} hidden={connectors.length < 2}>
        <Select options={connectors.map((value) => ({ value }))} />
      </Field>
      {!pile.online && <Alert type="warning" showIcon title={t('offlineWarning')} />}
    </FormDialog>
  );
}

type Outcome = Exclude<Command['status'], 'accepted'> | 'starting' | 'started' | 'stopping' | 'stopped';

/** An accepted command may not have taken effect yet. The order shows whether the charge really started or stopped. */
function outcomeOf({ status, action, orderId }: Command, orderStatus: OrderStatus | undefined): Outcome {
  if (status !== 'accepted') return status;
  if (action !== 'stop') return orderId === null ? 'starting' : 'started';
  return orderStatus && orderStatus !== 'charging' ? 'stopped' : 'stopping';
}

const SEVERITIES: Partial<Record<Outcome, AlertProps['type']>> = {
  started: 'success',
  stopped: 'success',
  rejected: 'error',
  unknown: 'warning',
  expired: 'warning',
};

const SWITCHING: Command['action'][] = ['start', 'stop', 'chargeNow'];

/** This long after it expires, a command leaves the live card and appears only in the log. */
const SHOWN_FOR_MS = 30 * 60_000;

export function LatestCommand({ pileId, isCharging }: { pileId: number; isCharging: boolean }): ReactNode {
  const t = useText();
  const say = useSay();
  const nowMs = useNowMs();
  // Only starts and stops are shown here. The schedule and maintenance cards show the other commands' results.
  const command = useApi(listCommands, { pileId }).data?.list.find(({ action }) => SWITCHING.includes(action));
  const enabled = useCan()(getOrder) && command?.action === 'stop' && command.orderId !== null;
  const order = useApi(getOrder, { id: command?.orderId ?? 0 }, { enabled }).data;
  if (!command || nowMs - Date.parse(command.expiresAt) > SHOWN_FOR_MS) return null;

  const outcome = outcomeOf(command, order?.status);
  // A later start or stop, made at the pile, has overtaken it.
  if (outcome === (isCharging ? 'stopped' : 'started')) return null;
  const words = t(outcome, { until: clockTime(command.expiresAt) });
  const who = `${say(COMMAND_ACTION_LABELS[command.action])} · ${command.createdBy} · ${dateTime(command.createdAt)}`;
  return (
    <Alert
      showIcon
      type={SEVERITIES[outcome] ?? 'info'}
      title={command.explanation ? `${words} (${command.explanation})` : words}
      description={who}
    />
  );
}

export function CommandLog({ pileId }: { pileId: number }): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={t('commands')}
      list={useEmbeddedList(listCommands, { pileId })}
      columns={[
        { field: 'createdAt', title: t('time'), format: dateTime },
        { field: 'action', title: t('command'), labels: COMMAND_ACTION_LABELS },
        { field: 'parameters', title: t('parameters'), width: 260 },
        { field: 'status', title: t('result'), labels: COMMAND_STATUS_LABELS },
        { field: 'explanation', title: t('detail'), width: 280 },
        { field: 'orderId', title: t('order'), link: ({ orderId }) => ['order', orderId] },
        { field: 'createdBy', title: t('by') },
      ]}
      empty={t('noCommands')}
    />
  );
}
