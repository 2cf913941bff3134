import { Button } from 'antd';
import { notification } from '../../kit/feedback';
import { BUILD_TIME, stampOf } from '../../kit/version';
import { useText } from '../text';
import { reloadOnceSaved, watchTyping } from './reload';

type Stage = 'registered' | 'cached' | 'updateFound' | 'updated' | 'offline' | 'error';

const NOTICE_S = 8;
const RELOAD_DELAY_MS = 10_000;
const CHECK_EVERY_MS = 3_600_000;

let registration: ServiceWorkerRegistration | undefined;
let isUpdating = false;

/** Writes the update's stage on <html>, where support staff and tests can read it. */
function setStage(stage: Stage): void {
  document.documentElement.dataset.update = stage;
}

/** Resolves once a worker that is being installed has finished, well or badly. */
function installed(worker: ServiceWorker | null | undefined): Promise<void> {
  return new Promise((resolve) => {
    if (worker?.state !== 'installing') resolve();
    else worker.addEventListener('statechange', () => resolve(), { once: true });
  });
}

/**
 * Compares the build time in the server's page with ours, because over plain HTTP no service worker can notice an
 * upgrade.
 */
async function serverHasAnotherBuild(): Promise<boolean> {
  const page = await (await fetch('./', { cache: 'no-store' })).text();
  const buildTime = stampOf(new DOMParser().parseFromString(page, 'text/html'), 'build-time');
  return buildTime !== '' && buildTime !== BUILD_TIME;
}

export async function checkForUpdate(): Promise<void> {
  if (import.meta.env.DEV || !(await serverHasAnotherBuild().catch(() => false)) || isUpdating) return;
  isUpdating = true;
  const t = useText.now;
  setStage('updateFound');
  notification.info({ title: t('updateFound'), description: t('updateDownloading'), duration: NOTICE_S });
  // If the download fails, reloading still fetches the new version from the network.
  await registration?.update().catch(() => undefined);
  await installed(registration?.installing);

  setStage('updated');
  const actions = <Button onClick={() => location.reload()}>{t('reloadNow')}</Button>;
  notification.success({ title: t('updated'), description: t('updateReloading'), duration: false, actions });
  setTimeout(reloadOnceSaved, RELOAD_DELAY_MS);
}

async function registerWorker(): Promise<void> {
  try {
    registration = await navigator.serviceWorker.register('sw.js');
    setStage('registered');
    registration.addEventListener('updatefound', checkForUpdate);
    await navigator.serviceWorker.ready;
    if (!isUpdating) setStage(navigator.onLine ? 'cached' : 'offline');
  } catch {
    setStage(navigator.onLine ? 'error' : 'offline');
  }
}

export function watchForUpdates(): void {
  if (import.meta.env.DEV) return;
  watchTyping();
  setInterval(checkForUpdate, CHECK_EVERY_MS);
  // When any file fails to load, the usual cause is an upgrade that replaced it.
  window.addEventListener('vite:preloadError', checkForUpdate);
  if ('serviceWorker' in navigator) window.addEventListener('load', registerWorker);
}
