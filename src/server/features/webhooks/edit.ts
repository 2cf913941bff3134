import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/webhooks/webhooks';
import type { Change } from '../../kernel/change';
import { deleteRecord, editedRecord, findRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import { deleteMessagesFor, giveUpOn } from '../../platform/outbox/queue';
import { clientFor } from '../clients/client-for';
import { destinationOf } from './deliveries';
import { demandWholeScope } from './scope';

const MAX_WEBHOOKS = 20;

export async function saveWebhook(
  change: Change,
  { id, version, url, secret, criticalOnly, enabled, ...fields }: Given<typeof api.editWebhook>,
): Promise<{ id: number }> {
  const { tx, actor } = change;
  demandWholeScope(actor);
  const before = await editedRecord({ id, version }, (webhookId) => findRecord(tx, 'webhooks', webhookId));
  if (!before && (await tx.selectFrom('webhooks').select('id').execute()).length >= MAX_WEBHOOKS) {
    throw new Refusal(409, 'limitReached', {
      zh: `最多添加 ${MAX_WEBHOOKS} 个`,
      en: `There can be at most ${MAX_WEBHOOKS} webhooks`,
    });
  }
  await clientFor(tx, actor, fields.clientId, before);
  // The old address and secret are kept only while the format stays: another kind of receiver cannot use them.
  const kept = before?.format === fields.format ? before : undefined;
  const urlSecret = url ?? kept?.urlSecret;
  if (!urlSecret) throw fieldRefusal('url', 'required', { zh: '请填写地址', en: 'Enter the address' });
  const chosenSecret = secret === undefined ? (kept?.signingSecret ?? null) : secret;
  if (fields.format === 'plain' && !chosenSecret) {
    throw fieldRefusal('secret', 'required', {
      zh: '通用格式必须设置签名密钥',
      en: 'The plain format needs a signing secret',
    });
  }

  const saved = await saveRecord(
    change,
    'webhooks',
    { before, version, subject: fields.name },
    {
      ...fields,
      urlSecret,
      signingSecret: fields.format === 'wecom' ? null : chosenSecret,
      criticalOnly: bit(criticalOnly),
      enabled: bit(enabled),
    },
  );
  if (before && before.clientId !== saved.clientId)
    await giveUpOn(tx, destinationOf(saved.id), {
      zh: '推送内容已更改',
      en: 'The webhook is now told of something else',
    });
  if (!saved.enabled)
    await giveUpOn(tx, destinationOf(saved.id), { zh: '推送已停用', en: 'The webhook was switched off' });
  return { id: saved.id };
}

export async function deleteWebhooks(change: Change, ids: number[]): Promise<void> {
  demandWholeScope(change.actor);
  for (const id of new Set(ids)) {
    const { name } = found(await findRecord(change.tx, 'webhooks', id));
    await deleteRecord(change, 'webhooks', { id, name, subject: name });
    await deleteMessagesFor(change.tx, destinationOf(id));
  }
}
