import { createHash } from 'node:crypto';

export interface Question {
  user: string;
  /** From the server's root, with its query. */
  path: string;
}

export interface Reply extends Question {
  status: number;
  /** The envelope's `data`, or a file's type and hash. */
  data: unknown;
}

export async function ask(url: string, tokens: Record<string, string>, { user, path }: Question): Promise<Reply> {
  const headers = { authorization: `Bearer ${tokens[user]}`, 'accept-language': 'en' };
  const response = await fetch(url + path, { headers });
  const body = Buffer.from(await response.arrayBuffer());
  const data = path.startsWith('/api/')
    ? // A reply may name the server's own address, whose port is new at each start.
      JSON.parse(body.toString().replaceAll(new URL(url).host, 'this-server')).data
    : { type: response.headers.get('content-type'), sha256: createHash('sha256').update(body).digest('hex') };
  return { user, path, status: response.status, data };
}

/** What `given` lacks of `recorded`. An object may gain fields, and a list items, but the recorded ones keep their order. */
export function missingFrom(given: unknown, recorded: unknown, at: string): string[] {
  if (Array.isArray(recorded) && Array.isArray(given)) {
    let next = 0;
    return recorded.flatMap((item, index) => {
      let closest: string[] | undefined;
      for (let place = next; place < given.length; place++) {
        const missing = missingFrom(given[place], item, `${at}[${index}]`);
        if (!missing.length) {
          next = place + 1;
          return [];
        }
        if (!closest || missing.length < closest.length) closest = missing;
      }
      return closest ?? [`${at}[${index}] is gone or out of order`];
    });
  }
  if (isObject(recorded) && isObject(given)) {
    return Object.entries(recorded).flatMap(([name, value]) => missingFrom(given[name], value, `${at}.${name}`));
  }
  return given === recorded ? [] : [`${at} was ${JSON.stringify(recorded)}, and is ${JSON.stringify(given)}`];
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
