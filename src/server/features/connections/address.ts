import type { FastifyRequest } from 'fastify';
import { isLoopback, lanAddress } from '../../platform/addresses';
import type { Settings } from '../../platform/settings';

/** The address to type into a charger, before its code. */
export function ocppAddress(
  { publicUrl, host }: Settings,
  request: FastifyRequest,
): { ocppUrl: string; loopbackOnly: boolean } {
  if (publicUrl) return { ocppUrl: `${publicUrl.replace(/^http/, 'ws')}/ocpp`, loopbackOnly: false };

  const loopbackOnly = isLoopback(host);
  // Whoever browses on the server itself sees "localhost", which would mean nothing to a charger.
  const lan = !loopbackOnly && isLoopback(request.hostname) ? lanAddress() : undefined;
  const where = lan ? `${lan}:${request.socket.localPort}` : request.host;
  return { ocppUrl: `${request.protocol === 'https' ? 'wss' : 'ws'}://${where}/ocpp`, loopbackOnly };
}
