import { create } from 'zustand';
import type { LiveHint } from '../../contract/kernel/endpoint';
import { refetchTopics } from '../kit/api/cache';
import { apiHeaders, apiUrl } from '../kit/api/transport';
import { getToken } from '../kit/token';
import { ACCOUNT_TOPICS, refreshAccount } from './router/account';
import { checkForUpdate } from './update/lifecycle';

/** The server writes at least every 25 seconds, so a longer silence is a dead connection. */
const SILENCE_LIMIT_MS = 60_000;
const RETRY_DELAYS_MS = [250, 1000, 2000, 5000];
/** One failure is routine: it is how an expired token is found. */
const FAILURES_BEFORE_NOTICE = 2;

export const useLiveIsDown = create<boolean>(() => false);

function applyHint(line: string): void {
  if (!line.startsWith('data:')) return;
  const { topics } = JSON.parse(line.slice('data:'.length)) as LiveHint;
  refetchTopics(topics);
  if (topics.some((topic) => ACCOUNT_TOPICS.includes(topic))) void refreshAccount();
}

/** Reads one stream to its end. EventSource will not do, as it cannot send the token in a header. */
async function readStream(stop: AbortSignal, onOpen: () => void): Promise<void> {
  const silence = new AbortController();
  let watchdog = setTimeout(() => silence.abort(), SILENCE_LIMIT_MS);
  try {
    const signal = AbortSignal.any([stop, silence.signal]);
    const response = await fetch(apiUrl('/events'), { headers: apiHeaders(getToken()), cache: 'no-store', signal });
    // An ordinary call refreshes the token, or ends the session.
    if ([401, 402, 403].includes(response.status)) await refreshAccount();
    if (!response.ok || !response.body) return;

    onOpen();
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = '';
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => silence.abort(), SILENCE_LIMIT_MS);
      const lines = (unfinished + chunk.value).split('\n');
      unfinished = lines.pop() ?? '';
      lines.forEach(applyHint);
    }
  } finally {
    clearTimeout(watchdog);
    silence.abort();
  }
}

async function stayConnected(stop: AbortSignal, onOpen: () => void): Promise<void> {
  let failures = 0;
  while (!stop.aborted) {
    failures += 1;
    await readStream(stop, () => {
      failures = 0;
      onOpen();
    }).catch(() => undefined);
    if (stop.aborted) return;
    if (failures >= FAILURES_BEFORE_NOTICE) useLiveIsDown.setState(true, true);
    await new Promise((resolve) => setTimeout(resolve, RETRY_DELAYS_MS[failures] ?? RETRY_DELAYS_MS.at(-1)));
  }
}

/**
 * Follows the server's hints until the returned function is called. A hidden browser tab lets go of its stream,
 * since a browser allows only six connections to a host.
 */
export function followLiveHints(): () => void {
  let connection = new AbortController();
  let hasOpenedBefore = false;

  function catchUp(): void {
    useLiveIsDown.setState(false, true);
    refetchTopics();
    // The gap may have been a restart into a new version.
    if (hasOpenedBefore) void Promise.all([refreshAccount(), checkForUpdate()]);
    hasOpenedBefore = true;
  }

  function followVisibility(): void {
    connection.abort();
    connection = new AbortController();
    if (!document.hidden) void stayConnected(connection.signal, catchUp);
  }

  followVisibility();
  document.addEventListener('visibilitychange', followVisibility);
  return () => {
    document.removeEventListener('visibilitychange', followVisibility);
    connection.abort();
    useLiveIsDown.setState(false, true);
  };
}
