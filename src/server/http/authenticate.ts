import { isIP } from 'node:net';
import type { FastifyRequest } from 'fastify';
import { IDLE_HEADER } from '../../contract/kernel/endpoint';
import type { Authenticator, Bearer } from '../kernel/actor';
import { expiredToken, Refusal } from '../kernel/refusal';

export function tokenOf(request: FastifyRequest): string {
  return /^Bearer (\S{1,300})$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
}

/** Where a request comes from. A trusted proxy's header may hold anything, and then the socket's own address counts. */
export function addressOf({ ip, socket }: FastifyRequest): string {
  return ip && isIP(ip) && !ip.includes('%') ? ip : (socket.remoteAddress ?? '');
}

/** Finds out who is calling, or refuses with 401 or 402. */
export async function authenticate(
  authenticator: Authenticator,
  request: FastifyRequest,
  { allowExpired = false } = {},
): Promise<Bearer> {
  const token = tokenOf(request);
  const bearer = token ? await authenticator.bearerOf(token, addressOf(request)) : undefined;
  if (!bearer) throw new Refusal(401, 'tokenInvalid', { zh: '令牌无效', en: 'The token is not valid' });
  if (bearer.isExpired && !allowExpired) throw expiredToken();
  return bearer;
}

export function idleMsOf({ headers }: FastifyRequest): number {
  return Math.max(0, Number(headers[IDLE_HEADER]) || 0) * 1000;
}
