import type { News } from './cluster';

const GATHER_MS = 25;
/** PostgreSQL takes a notification of under 8,000 bytes. */
const MAX_PAYLOAD = 7000;

/** Gathers news for a moment, drops the repeats, and hands it to `send` as JSON lists. */
export function newsBatcher(send: (payload: string) => void): { add(news: News): void; flush(): void } {
  const waiting = new Set<string>();
  let timer: NodeJS.Timeout | undefined;

  function flush(): void {
    clearTimeout(timer);
    timer = undefined;
    let list = '';
    for (const item of waiting) {
      if (list.length + item.length > MAX_PAYLOAD) {
        send(`[${list}]`);
        list = '';
      }
      list += list ? `,${item}` : item;
    }
    if (list) send(`[${list}]`);
    waiting.clear();
  }

  return {
    flush,
    add(news) {
      waiting.add(JSON.stringify(news));
      timer ??= setTimeout(flush, GATHER_MS);
    },
  };
}
