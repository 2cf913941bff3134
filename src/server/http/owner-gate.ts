import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { MINUTE_MS } from '../../calendar/business-time';
import type { Access } from '../../contract/kernel/access';
import type { Endpoint } from '../../contract/kernel/endpoint';
import { topicOf } from '../../contract/kernel/endpoint';
import type { Actor, Customer, FindCustomer } from '../kernel/actor';
import { STRANGER } from '../kernel/actor';
import { networkOf, refuseIfThrottled } from '../kernel/attempts';
import { Refusal } from '../kernel/refusal';
import { addressOf, tokenOf } from './authenticate';

/** A minute. An open page asks about once a second at its busiest. Many phones may share one address. */
const MOST = { reads: 300, writes: 40, strangers: 120 };

/** Lets a call of the owners' app in, and gives who is calling. */
export type OwnerGate = (request: FastifyRequest, access: Access) => Promise<Actor>;

export function isOfOwnerApp({ path }: Pick<Endpoint, 'path'>): boolean {
  return topicOf({ path }) === 'me';
}

/** Calls are counted on each node apart. What costs money or guesses a code has stored limits too. */
export async function ownerGate(server: FastifyInstance, findCustomer: FindCustomer): Promise<OwnerGate> {
  await server.register(rateLimit, { global: false });
  const customers = new WeakMap<FastifyRequest, Customer>();
  function limiter(max: number, keyGenerator: (request: FastifyRequest) => string) {
    const count = server.createRateLimit({ max, keyGenerator, timeWindow: MINUTE_MS });
    return async (request: FastifyRequest): Promise<void> => {
      const counted = await count(request);
      if (!counted.isAllowed && counted.isExceeded) refuseIfThrottled(counted.ttl);
    };
  }
  const byOwner = (request: FastifyRequest): string => String(customers.get(request)?.ownerId);
  const [reads, writes] = [limiter(MOST.reads, byOwner), limiter(MOST.writes, byOwner)];
  const strangers = limiter(MOST.strangers, (request) => networkOf(addressOf(request)));

  return async (request, access) => {
    const customer = access === 'owner' ? await findCustomer(tokenOf(request)) : undefined;
    if (customer) {
      customers.set(request, customer);
      await (request.method === 'POST' ? writes : reads)(request);
      return customer;
    }
    await strangers(request);
    if (access === 'public') return STRANGER;
    throw new Refusal(401, 'tokenInvalid', { zh: '登录已失效，请重新登录', en: 'You are signed out. Sign in again' });
  };
}
