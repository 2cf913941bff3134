import { isIP } from 'node:net';
import type { FastifyRequest } from 'fastify';
import { type Access, mayCall } from '../../contract/kernel/access';
import { callerOfKey, KEY_PREFIX } from '../features/accounts/api-keys/keys';
import type { Caller } from '../features/accounts/rights';
import { bearerOf } from '../features/accounts/sign-in/tokens';
import { forbidden, Refusal } from '../kernel/refusal';
import type { Db } from '../platform/db/database';

export function tokenOf(request: FastifyRequest): string {
  return /^Bearer (\S{1,300})$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
}

/** Where a request comes from. A trusted proxy's header may hold anything, and then the socket's own address counts. */
export function addressOf({ ip, socket }: FastifyRequest): string {
  return ip && isIP(ip) && !ip.includes('%') ? ip : (socket.remoteAddress ?? '');
}

export function expiredToken(): Refusal {
  return new Refusal(402, { zh: '令牌已过期', en: 'The token has expired' });
}

/** Finds out who is calling, or refuses with 401 or 402. */
export async function authenticate(db: Db, request: FastifyRequest, { allowExpired = false } = {}): Promise<Caller> {
  const token = tokenOf(request);
  const keyCaller = token.startsWith(KEY_PREFIX) && (await callerOfKey(db, token));
  if (keyCaller) return keyCaller;
  const bearer = token ? await bearerOf(db, token) : undefined;
  if (!bearer) throw new Refusal(401, { zh: '令牌无效', en: 'The token is not valid' });
  if (bearer.isExpired && !allowExpired) throw expiredToken();
  return bearer.caller;
}

export function demand(caller: Caller, access: Access): void {
  if (!mayCall(caller, access)) throw forbidden();
}
