import { upload } from '../../test-files';
import { dial } from '../../test-pile';
import type { Receiver } from '../receiver';
import type { Caller } from './caller';
import { dayFromNow, type Fleet } from './fill-charging';
import type { Serving } from './release-process';

export const WEBHOOK_SECRET = 'the-recorded-webhook-secret';
/** No program can listen on port 0, so a store that is opened years later can send nothing to a stranger. */
const NOWHERE = 'http://127.0.0.1:0/alarms';

/** Commands, a schedule, a bulk job, imports and an unknown pile. */
export async function fillOperations(server: Serving, admin: Caller, { hostId, links: [link] }: Fleet): Promise<void> {
  link.answers.GetConfiguration = { configurationKey: [{ key: 'HeartbeatInterval', value: '300', readonly: false }] };
  link.answers.GetDiagnostics = { fileName: 'old16.log' };
  link.answers.GetLocalListVersion = { listVersion: 0 };
  link.answers.Reset = { status: 'Rejected' };
  for (const command of [
    { action: 'readConfiguration' },
    { action: 'sendCards' },
    // Only the recorder's own pile is told this address, and it uploads nothing.
    { action: 'getDiagnostics', url: 'https://homepile.example/logs' },
    { action: 'setSchedule', plan: { kind: 'valley' } },
    { action: 'reset' },
  ]) {
    const { id } = await admin.post('/pile/command', { code: 'OLD16', ...command });
    await admin.waitFor('command', (row) => row.id === id && !['queued', 'sent'].includes(row.status));
  }
  await admin.post('/bulkJob/start', { piles: { ownerIds: [hostId] }, command: { action: 'clearCache' } });
  await admin.waitFor('command', (row) => row.action === 'clearCache' && row.status === 'accepted');

  const piles = [
    '桩编号,协议,额定功率(kW),车主姓名,手机号',
    'IMP1,OCPP 1.6J,7,何致远,13900000021',
    'IMP2,2.0.1,11,,',
    'IMP3,smoke signals,7,,',
  ];
  const { id } = await admin.post('/pile/startImport', upload(piles.join('\n'), {}, '桩.csv'));
  await admin.waitFor('import', (row) => row.id === id && row.status === 'done');
  const day = dayFromNow(-30);
  const orders = [
    '桩编号,开始时间,结束时间,电量(kWh),原订单号',
    `IMP1,${day} 19:00,${day} 23:00,21.5,X-1`,
    `IMP1,soon,,3,X-2`,
  ];
  await admin.post('/order/import', upload(orders.join('\n'), {}, 'orders.csv'));
  // The pile is offline, so this command stays queued.
  await admin.post('/pile/command', { code: 'IMP1', action: 'setSchedule', plan: { kind: 'limit', limitKw: 3.5 } });

  // It is turned away, which is what lists it.
  await dial(server, { code: 'STRANGER', tag: '' }).catch(() => {});
  await admin.waitFor('unknownPile');
}

/** An alarm that ended, whose deliveries arrived, and an open one with notes, whose delivery waits for its next try. */
export async function fillAlarms(
  admin: Caller,
  { links: [link] }: Fleet,
  receiver: Receiver,
  assigneeId: number,
): Promise<void> {
  await admin.post('/alarmRule/doEdit', { offlineMinutes: 90, stuckMinutes: 600 });
  const webhook = { name: '值班系统', format: 'plain', secret: WEBHOOK_SECRET, language: 'en' };
  const webhookId = await admin.add('webhook', { ...webhook, url: `${receiver.url}/alarms` });
  const report = (status: string, errorCode: string): Promise<unknown> =>
    link.call('StatusNotification', { connectorId: 1, status, errorCode });
  await report('Faulted', 'HighTemperature');
  await admin.waitFor('webhookDelivery', (row) => row.status === 'delivered');
  await report('Available', 'NoError');
  await admin.waitFor('webhookDelivery', (row) => row.status === 'delivered' && row.event === 'alarm.cleared');

  receiver.status = 503;
  await admin.post('/webhook/test', { id: webhookId });
  await admin.waitFor('webhookDelivery', (row) => row.status === 'failed');
  await report('Faulted', 'GroundFailure');
  // After three failures its next try is two minutes away, which is after the recording's moment.
  for (const attempts of [1, 2, 3]) {
    const { id } = await admin.waitFor(
      'webhookDelivery',
      (row) => row.status === 'waiting' && row.attempts >= attempts,
    );
    if (attempts < 3) await admin.post('/webhookDelivery/retry', { id });
  }
  await admin.add('webhook', { ...webhook, id: webhookId, url: NOWHERE });

  const { id } = await admin.waitFor('alarm', (row) => !row.endedAt);
  await admin.post('/alarm/acknowledge', { ids: [id] });
  await admin.post('/alarm/assign', { ids: [id], assigneeId });
  await admin.post('/alarm/comment', { id, text: '已联系车主' });
  await admin.post('/workOrder/openFromAlarm', { alarmId: id });
}
