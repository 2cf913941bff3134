import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import {
  ById,
  clearable,
  Deletion,
  Edit,
  Id,
  Instant,
  Nothing,
  requiredText,
  Saved,
  Switch,
  text,
} from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import { LANGUAGES, says } from '../kernel/text';

export const WEBHOOK_FORMATS = ['plain', 'dingtalk', 'wecom', 'feishu'] as const;
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];

export const WEBHOOK_EVENTS = ['alarm.raised', 'alarm.cleared', 'test', 'workOrder.changed'] as const;
export type WebhookEvent = (typeof WEBHOOK_EVENTS)[number];

export const DELIVERY_STATUSES = ['waiting', 'delivered', 'failed'] as const;
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

/** A chat robot's address holds its token, so only the host is ever shown. */
export const Webhook = z.object({
  id: z.int(),
  version: z.int(),
  name: z.string(),
  format: z.enum(WEBHOOK_FORMATS),
  host: z.string(),
  signed: z.boolean(),
  language: z.enum(LANGUAGES),
  /** With a client, it is told of that client's work orders, and of no alarm. */
  clientId: z.int().nullable(),
  criticalOnly: z.boolean(),
  enabled: z.boolean(),
});
export type Webhook = z.infer<typeof Webhook>;

function isWebAddress(typed: string): boolean {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  return !!url && /^https?:$/.test(url.protocol) && !url.username && !url.password;
}

export const listWebhooks = endpoint({
  method: 'GET',
  path: '/webhook/getList',
  summary: "List the webhooks that are told of alarms, or of a client's work orders",
  access: 'manage:webhook',
  input: PageQuery,
  returns: pageOf(Webhook),
});

export const editWebhook = endpoint({
  method: 'POST',
  path: '/webhook/doEdit',
  summary: 'Add or change a webhook. An address or secret that is left out is kept',
  access: 'manage:webhook',
  input: Edit.extend({
    name: requiredText(60),
    format: z.enum(WEBHOOK_FORMATS),
    url: text(2000)
      .refine(
        isWebAddress,
        says({
          zh: '请输入以 http:// 或 https:// 开头、不含账号密码的地址',
          en: 'Enter an address that starts with http:// or https://, with no user name or password in it',
        }),
      )
      .optional(),
    secret: clearable(text(200).min(16)),
    language: z.enum(LANGUAGES).optional(),
    clientId: clearable(Id),
    criticalOnly: Switch.optional(),
    enabled: Switch.optional(),
  }),
  returns: Saved,
});

export const deleteWebhooks = endpoint({
  method: 'POST',
  path: '/webhook/doDelete',
  summary: 'Delete webhooks, with their deliveries',
  access: 'manage:webhook',
  input: Deletion,
  returns: Nothing,
});

export const testWebhook = endpoint({
  method: 'POST',
  path: '/webhook/test',
  summary: 'Queue a test message. It is tried once',
  access: 'manage:webhook',
  status: 202,
  input: ById,
  returns: Saved,
});

export const listDeliveries = endpoint({
  method: 'GET',
  path: '/webhookDelivery/getList',
  summary: "List the last month's deliveries, newest first",
  access: 'manage:webhook',
  input: PageQuery.extend({ webhookId: Id.optional(), status: z.enum(DELIVERY_STATUSES).optional() }),
  returns: pageOf(
    z.object({
      id: z.int(),
      webhookName: z.string(),
      event: z.enum(WEBHOOK_EVENTS),
      /** The pile and what is wrong with it, or the work order and its step. */
      subject: z.string().nullable(),
      status: z.enum(DELIVERY_STATUSES),
      attempts: z.int(),
      /** Why the latest attempt failed. */
      problem: z.string().nullable(),
      createdAt: Instant,
      nextAt: Instant.nullable(),
    }),
  ),
  dependsOn: ['webhook'],
});

export const retryDelivery = endpoint({
  method: 'POST',
  path: '/webhookDelivery/retry',
  summary: 'Try a waiting or failed delivery now',
  access: 'manage:webhook',
  status: 202,
  input: ById,
  returns: Nothing,
});
