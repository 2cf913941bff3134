import { wechatChannel } from '../features/owner-app/wechat';
import { webhookChannel } from '../features/webhooks/channel';
import type { App } from '../kernel/app';
import type { Job } from '../platform/background';
import { startOutbox } from '../platform/outbox/sender';
import { OUTBOX_TOPIC } from './topics';

/** Starts the outbox with every feature's channel. */
export function startChannels(app: App): Job {
  return startOutbox({ ...app, onAttempt: () => app.hints.publish(OUTBOX_TOPIC) }, [
    webhookChannel(app),
    wechatChannel(app),
  ]);
}
