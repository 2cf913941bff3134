import { setTimeout as rest } from 'node:timers/promises';
import { clientOf } from '../../test-server';

// biome-ignore lint/suspicious/noExplicitAny: the replies are another release's, which today's contract does not describe
export type Data = any;

/** Calls a release by bare paths. A refusal throws. */
export interface Caller {
  token: string;
  get(path: string, input?: object): Promise<Data>;
  post(path: string, input?: object): Promise<Data>;
  /** Posts to the topic's `doEdit`, and returns the id. */
  add(topic: string, input: object): Promise<number>;
  /** Waits until the topic's list has a row that fits, and returns that row. */
  waitFor(topic: string, fits?: (row: Data) => boolean): Promise<Data>;
}

const [TRIES, PAUSE_MS] = [300, 100];

export function callerOf(url: string, token = ''): Caller {
  const { send } = clientOf(() => url, token);
  const by =
    (method: 'GET' | 'POST') =>
    async (path: string, input?: object): Promise<Data> => {
      const { code, msg, data } = await send({ method, path: path as `/${string}` }, input);
      if (code >= 300) throw new Error(`${path} answered ${code}: ${msg} ${JSON.stringify(data)}`);
      return data;
    };
  const [get, post] = [by('GET'), by('POST')];
  return {
    token,
    get,
    post,
    add: async (topic, input) => (await post(`/${topic}/doEdit`, input)).id,
    async waitFor(topic, fits = () => true) {
      for (let tries = 0; tries < TRIES; tries++) {
        const row = (await get(`/${topic}/getList`, { pageSize: 100 })).list.find(fits);
        if (row) return row;
        await rest(PAUSE_MS);
      }
      throw new Error(`No ${topic} came that fits ${fits}`);
    },
  };
}

export async function signedIn(url: string, username: string, password: string): Promise<Caller> {
  return callerOf(url, (await callerOf(url).post('/Login/index', { username, password })).token);
}
