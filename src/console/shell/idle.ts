import { lastActiveAtMs, watchActivity } from '../kit/activity';
import { notification } from '../kit/feedback';
import { refreshAccount } from './router/account';
import { useText } from './text';

const CHECK_MS = 5000;
/** Typing into a long form calls nothing, so the server is told of activity at least this often. */
const REPORT_MS = 30_000;
const WARNING_MS = 60_000;
const WARNING_KEY = 'idle';

/** Under a policy that signs idle people out, keeps the server informed, and warns a minute before. */
export function watchIdleTime(idleMinutes: number): () => void {
  let reported = { activeAtMs: lastActiveAtMs(), atMs: Date.now() };
  let isWarning = false;

  function check(): void {
    const [activeAtMs, nowMs] = [lastActiveAtMs(), Date.now()];
    const leftMs = activeAtMs + idleMinutes * 60_000 - nowMs;
    const isNews = activeAtMs > reported.activeAtMs && nowMs - reported.atMs >= REPORT_MS;
    // The server decides. Past the limit this call is refused, which ends the session here.
    if (idleMinutes && (isNews || leftMs <= 0)) {
      reported = { activeAtMs, atMs: nowMs };
      void refreshAccount();
    }
    const isNear = idleMinutes > 0 && leftMs <= WARNING_MS;
    const t = useText.now;
    if (isNear && !isWarning)
      notification.warning({ key: WARNING_KEY, title: t('idle'), description: t('idleAdvice'), duration: false });
    if (!isNear && isWarning) notification.destroy(WARNING_KEY);
    isWarning = isNear;
  }

  const timer = setInterval(check, CHECK_MS);
  const stopWatching = watchActivity(check);
  return () => {
    clearInterval(timer);
    stopWatching();
    notification.destroy(WARNING_KEY);
  };
}
