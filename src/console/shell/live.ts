import { createParser, type EventSourceMessage } from 'eventsource-parser';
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
/** The first failure shows no banner, because every expired token causes one. */
const FAILURES_BEFORE_NOTICE = 2;

export const useLiveIsDown = create<boolean>(() => false);

function applyHint({ data }: EventSourceMessage): void {
  const { topics } = JSON.parse(data) as LiveHint;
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
    // Reloading the account goes through the API client, which refreshes an expired token or ends the session.
    if ([401, 402, 403].includes(response.status)) await refreshAccount();
    if (!response.ok || !response.body) return;

    onOpen();
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    const parser = createParser({ onEvent: applyHint });
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      // Any text resets the watchdog, including the server's keep-alive comments, which are not events.
      clearTimeout(watchdog);
      watchdog = setTimeout(() => silence.abort(), SILENCE_LIMIT_MS);
      parser.feed(chunk.value);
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
 * Applies the server's hints until the returned function is called. A hidden browser tab closes its stream,
 * since a browser allows only six connections to a host.
 */
export function watchLiveHints(): () => void {
  let connection = new AbortController();
  let hasOpenedBefore = false;

  function catchUp(): void {
    useLiveIsDown.setState(false, true);
    refetchTopics();
    // While the stream was down, the server may have restarted with a new version.
    if (hasOpenedBefore) void Promise.all([refreshAccount(), checkForUpdate()]);
    hasOpenedBefore = true;
  }

  function connectIfVisible(): void {
    connection.abort();
    connection = new AbortController();
    if (!document.hidden) void stayConnected(connection.signal, catchUp);
  }

  connectIfVisible();
  document.addEventListener('visibilitychange', connectIfVisible);
  return () => {
    document.removeEventListener('visibilitychange', connectIfVisible);
    connection.abort();
    useLiveIsDown.setState(false, true);
  };
}
