import type * as z from 'zod';
import type { Text } from '../../../contract/kernel/text';
import {
  deleteWebhooks,
  editWebhook,
  listDeliveries,
  listWebhooks,
  retryDelivery,
  testWebhook,
} from '../../../contract/webhooks/webhooks';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import { seesEverything } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { isoOf, paginate } from '../../kernel/lists';
import { deleteRecord, editedRecord, findRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import { allOf, equals } from '../../platform/db/conditions';
import { alarmIn } from './deliveries';
import { subjectOf } from './wording';

const MAX_WEBHOOKS = 20;

const routes: Route[] = [
  handlerRoute(listWebhooks, ({ db }, { input }) =>
    paginate(db.selectFrom('webhooks').selectAll(), input, {
      newestFirst: ['id'],
      show: (row) => ({
        ...row,
        host: new URL(row.urlSecret).host,
        signed: row.signingSecret !== null,
        criticalOnly: !!row.criticalOnly,
        enabled: !!row.enabled,
      }),
    }),
  ),

  handlerRoute(editWebhook, (_app, { input, change }) => change((edit) => saveWebhook(edit, input))),

  handlerRoute(deleteWebhooks, async (_app, { input, change }) => {
    await change(async (edit) => {
      for (const id of new Set(input.ids)) {
        const { name } = found(await findRecord(edit.tx, 'webhooks', id));
        await deleteRecord(edit, 'webhooks', { id, name, subject: name });
      }
    });
    return null;
  }),

  handlerRoute(testWebhook, (_app, { input, change }) =>
    change(async ({ tx, audit }) => {
      const { id, name } = found(await findRecord(tx, 'webhooks', input.id));
      audit({ subject: name });
      return tx
        .insertInto('webhookDeliveries')
        .values({ webhookId: id, event: 'test', status: 'waiting', createdAtMs: Date.now(), nextAtMs: Date.now() })
        .returning('id')
        .executeTakeFirstOrThrow();
    }),
  ),

  handlerRoute(listDeliveries, ({ db }, { input, language }) => {
    const deliveries = db
      .selectFrom('webhookDeliveries')
      .innerJoin('webhooks', 'webhooks.id', 'webhookDeliveries.webhookId')
      .selectAll('webhookDeliveries')
      .select('webhooks.name as webhookName')
      .where(allOf(equals('webhookId', input.webhookId), equals('status', input.status)));
    return paginate(deliveries, input, {
      newestFirst: ['webhookDeliveries.id'],
      show(row) {
        const alarm = alarmIn(row);
        return {
          ...row,
          subject: alarm && subjectOf(alarm, language),
          problem: row.problem && (JSON.parse(row.problem) as Text)[language],
          createdAt: isoOf(row.createdAtMs),
          nextAt: isoOf(row.nextAtMs),
        };
      },
    });
  }),

  handlerRoute(retryDelivery, async (_app, { input, change }) => {
    await change(async ({ tx, audit }) => {
      const own = tx.selectFrom('webhookDeliveries').select('status').where('id', '=', input.id);
      if (found(await own.executeTakeFirst()).status === 'delivered') {
        throw new Refusal(409, 'alreadyDelivered', { zh: '此消息已经送达', en: 'This message has been delivered' });
      }
      const due = { status: 'waiting', nextAtMs: Date.now() } as const;
      await tx.updateTable('webhookDeliveries').set(due).where('id', '=', input.id).execute();
      audit({ subject: `#${input.id}` });
    });
    return null;
  }),
];

/** A webhook hears of the whole fleet, so it is not for someone who sees only a department. */
export const webhookRoutes: Route[] = routes.map((each) => ({
  ...each,
  handle(call) {
    if (seesEverything(call.actor)) return each.handle(call);
    throw new Refusal(403, 'needsWholeScope', {
      zh: '告警推送涵盖所有部门，仅限本部门的账号不能管理',
      en: 'Webhooks cover every department, so an account that is limited to one cannot manage them',
    });
  },
}));

async function saveWebhook(
  edit: Change,
  { id, version, url, secret, criticalOnly, enabled, ...fields }: z.output<NonNullable<typeof editWebhook.input>>,
): Promise<{ id: number }> {
  const { tx } = edit;
  const before = await editedRecord({ id, version }, (webhookId) => findRecord(tx, 'webhooks', webhookId));
  if (!before && (await tx.selectFrom('webhooks').select('id').execute()).length >= MAX_WEBHOOKS) {
    throw new Refusal(409, 'limitReached', {
      zh: `最多添加 ${MAX_WEBHOOKS} 个`,
      en: `There can be at most ${MAX_WEBHOOKS} webhooks`,
    });
  }
  // What was typed for one kind of receiver is of no use to another.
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
    edit,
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
  if (!saved.enabled) {
    const problem: Text = { zh: '推送已停用', en: 'The webhook was switched off' };
    await tx
      .updateTable('webhookDeliveries')
      .set({ status: 'failed', nextAtMs: null, problem: JSON.stringify(problem) })
      .where('webhookId', '=', saved.id)
      .where('status', '=', 'waiting')
      .execute();
  }
  return saved;
}
