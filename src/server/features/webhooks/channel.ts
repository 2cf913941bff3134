import type { App } from '../../kernel/app';
import { findRecord } from '../../kernel/records';
import type { Channel } from '../../platform/outbox/channel';
import { post } from '../../platform/outbox/post';
import { WEBHOOK_CHANNEL } from './deliveries';
import { requestFor } from './formats';
import { problemInRobotReply } from './robot-reply';

const TIMEOUT_MS = 10_000;
const PLAIN_PACE = { maxBatch: 1, pauseMs: 0 };
/** DingTalk and WeCom take 20 messages a minute. Beyond that, DingTalk blocks the robot for ten minutes. */
const CHAT_PACE = { maxBatch: 500, pauseMs: 4000 };

export function webhookChannel({ zone, settings }: Pick<App, 'zone' | 'settings'>): Channel {
  return {
    name: WEBHOOK_CHANNEL,
    eventsTriedOnce: ['test'],
    async findRecipient(db, id) {
      const webhook = await findRecord(db, 'webhooks', Number(id));
      if (!webhook) return undefined;
      const isChat = webhook.format !== 'plain';
      const audience = { language: webhook.language, zone, publicUrl: settings.publicUrl };
      const checkReply = isChat ? (body: string) => problemInRobotReply(webhook, body) : undefined;
      return {
        ...(isChat ? CHAT_PACE : PLAIN_PACE),
        send: (deliveries, stopping) =>
          post(requestFor(webhook, deliveries, audience, Date.now()), { timeoutMs: TIMEOUT_MS, stopping, checkReply }),
      };
    },
  };
}
