import { setMaxListeners } from 'node:events';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../calendar/business-time';
import type { Text } from '../../../contract/kernel/text';
import { postingFor } from '../../features/webhooks/formats';
import type { App } from '../../kernel/app';
import { type Job, repeat } from '../background';
import { among } from '../db/conditions';
import type { Db, Row } from '../db/database';
import { post } from './post';

type Deps = Pick<App, 'db' | 'commit' | 'hints' | 'log' | 'zone' | 'settings'>;
type Webhook = Row<'webhooks'>;
type Delivery = Row<'webhookDeliveries'>;

/** The wait after each failure: ten attempts over about a day. */
const BACK_OFF_MS = [10_000, 30_000, ...[2, 10, 30, 60, 180, 360, 720].map((minutes) => minutes * MINUTE_MS)];
/** A delivery that was under way when its server died is tried again after this. */
const LEASE_MS = MINUTE_MS;
/** DingTalk and WeCom take 20 messages a minute, and DingTalk then shuts its robot for ten. */
const CHAT_PAUSE_MS = 4000;
const MAX_PER_CHAT_MESSAGE = 500;
const KEPT_MS = 30 * DAY_MS;

/** Delivers what is stored, at least once. Each webhook goes at its own pace, so a slow one holds up no other. */
export function startWebhookSender(deps: Deps): Job {
  const { db, commit, log } = deps;
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const serving = new Map<number, Promise<unknown>>();
  const restUntilMs = new Map<number, number>();

  async function serve(webhook: Webhook): Promise<void> {
    const isChat = webhook.format !== 'plain';
    while (!stopping.signal.aborted && Date.now() >= (restUntilMs.get(webhook.id) ?? 0)) {
      const wasTaken = await deliverNext(deps, webhook.id, stopping.signal);
      if (isChat) restUntilMs.set(webhook.id, Date.now() + CHAT_PAUSE_MS);
      if (!wasTaken) return;
    }
  }

  const jobs = [
    repeat(log, 'sending webhooks', 500, async () => {
      const due = db
        .selectFrom('webhooks')
        .selectAll()
        .where((eb) =>
          eb.exists(
            eb
              .selectFrom('webhookDeliveries')
              .select('webhookId')
              .whereRef('webhookId', '=', 'webhooks.id')
              .where('nextAtMs', '<=', Date.now()),
          ),
        );
      for (const webhook of await due.execute()) {
        if (serving.has(webhook.id)) continue;
        const work = serve(webhook).catch((err) => log.error({ err, webhookId: webhook.id }, 'a webhook failed'));
        serving.set(
          webhook.id,
          work.finally(() => serving.delete(webhook.id)),
        );
      }
    }),
    repeat(log, 'dropping old deliveries', HOUR_MS, () =>
      commit((tx) =>
        tx
          .deleteFrom('webhookDeliveries')
          .where('createdAtMs', '<', Date.now() - KEPT_MS)
          .execute(),
      ),
    ),
  ];
  return {
    async stop() {
      stopping.abort();
      await Promise.all(jobs.map((job) => job.stop()));
      await Promise.all(serving.values());
    },
  };
}

/** Returns whether something was due, and the receiver took it. */
async function deliverNext(deps: Deps, webhookId: number, stopping: AbortSignal): Promise<boolean> {
  const { commit, hints, zone, settings } = deps;
  const claimed = await commit((tx) => claim(tx, webhookId));
  if (!claimed || stopping.aborted) return false;
  const { webhook, deliveries } = claimed;
  const audience = { language: webhook.language, zone, publicUrl: settings.publicUrl };
  const problem = await post(webhook, postingFor(webhook, deliveries, audience, Date.now()), stopping);
  await commit(async (tx) => {
    for (const delivery of deliveries) await storeAttempt(tx, delivery, problem);
  });
  hints.publish('webhookDelivery');
  return !problem;
}

async function claim(tx: Db, webhookId: number): Promise<{ webhook: Webhook; deliveries: Delivery[] } | undefined> {
  const webhook = await tx.selectFrom('webhooks').selectAll().where('id', '=', webhookId).executeTakeFirst();
  if (!webhook) return undefined;
  const isChat = webhook.format !== 'plain';
  const deliveries = await tx
    .selectFrom('webhookDeliveries')
    .selectAll()
    .where('webhookId', '=', webhookId)
    // A chat message takes along what waits for a later try, so that "cleared" is never read before its alarm.
    .where('nextAtMs', '<=', isChat ? Number.MAX_SAFE_INTEGER : Date.now())
    .orderBy('id')
    .limit(isChat ? MAX_PER_CHAT_MESSAGE : 1)
    .execute();
  const ids = deliveries.map(({ id }) => id);
  await tx
    .updateTable('webhookDeliveries')
    .set({ nextAtMs: Date.now() + LEASE_MS })
    .where(among('id', ids))
    .execute();
  return ids.length ? { webhook, deliveries } : undefined;
}

async function storeAttempt(
  tx: Db,
  { id, event, attempts, nextAtMs }: Delivery,
  problem: Text | undefined,
): Promise<void> {
  const row = tx.updateTable('webhookDeliveries').where('id', '=', id);
  // One that was only taken along keeps its tries: a busy hour must not use them up.
  if (problem && (nextAtMs ?? 0) > Date.now()) {
    await row.set({ nextAtMs }).execute();
    return;
  }
  const waitMs = problem && event !== 'test' ? BACK_OFF_MS[attempts] : undefined;
  const unsent = waitMs ? 'waiting' : 'failed';
  await row
    .set({
      attempts: attempts + 1,
      status: problem ? unsent : 'delivered',
      problem: problem ? JSON.stringify(problem) : null,
      nextAtMs: waitMs ? Date.now() + waitMs : null,
    })
    .execute();
}
