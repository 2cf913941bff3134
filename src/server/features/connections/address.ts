import type * as api from '../../../contract/connections/connections';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import type { App } from '../../kernel/app';
import { isLoopback, lanAddress } from '../../platform/addresses';
import type { Settings } from '../../platform/settings';

/** The request of a browser, which says where it has reached this server. */
export interface Reached {
  protocol: string;
  /** With its port, if the address had one. */
  host: string;
  hostname: string;
  socket: { localPort?: number | undefined };
}

export interface HttpAddress {
  baseUrl: string;
  /** No other machine can reach it. */
  loopbackOnly: boolean;
}

/** Where piles and phones reach this server. */
export function httpAddress({ publicUrl, host }: Settings, reached: Reached): HttpAddress {
  if (publicUrl) return { baseUrl: publicUrl, loopbackOnly: false };
  const loopbackOnly = isLoopback(host);
  // Whoever browses on the server itself sees "localhost", which would mean nothing to a charger.
  const lan = !loopbackOnly && isLoopback(reached.hostname) ? lanAddress() : undefined;
  return {
    baseUrl: `${reached.protocol}://${lan ? `${lan}:${reached.socket.localPort}` : reached.host}`,
    loopbackOnly,
  };
}

export function getPileAccess(
  { settings, protocols, ykcPort }: App,
  reached: Reached,
): OutputOf<typeof api.getPileAccess> {
  const { baseUrl, loopbackOnly } = httpAddress(settings, reached);
  const address = { ocppUrl: `${baseUrl.replace(/^http/, 'ws')}/ocpp`, loopbackOnly };
  const port = ykcPort();
  return { ...address, protocols, ykc: port ? { host: new URL(address.ocppUrl).hostname, port } : null };
}
