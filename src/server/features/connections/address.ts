import type * as api from '../../../contract/connections/connections';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import type { App } from '../../kernel/app';
import { isLoopback, lanAddress } from '../../platform/addresses';
import type { Settings } from '../../platform/settings';

/** Where the browser that asks has reached this server. */
export interface Reached {
  protocol: string;
  /** With its port, if the address had one. */
  host: string;
  hostname: string;
  localPort: number | undefined;
}

/** The address to type into a charger, before its code. */
function ocppAddress({ publicUrl, host }: Settings, reached: Reached): { ocppUrl: string; loopbackOnly: boolean } {
  if (publicUrl) return { ocppUrl: `${publicUrl.replace(/^http/, 'ws')}/ocpp`, loopbackOnly: false };

  const loopbackOnly = isLoopback(host);
  // Whoever browses on the server itself sees "localhost", which would mean nothing to a charger.
  const lan = !loopbackOnly && isLoopback(reached.hostname) ? lanAddress() : undefined;
  const where = lan ? `${lan}:${reached.localPort}` : reached.host;
  return { ocppUrl: `${reached.protocol === 'https' ? 'wss' : 'ws'}://${where}/ocpp`, loopbackOnly };
}

export function getPileAccess(
  { settings, protocols, ykcPort }: App,
  reached: Reached,
): OutputOf<typeof api.getPileAccess> {
  const address = ocppAddress(settings, reached);
  const port = ykcPort();
  return { ...address, protocols, ykc: port ? { host: new URL(address.ocppUrl).hostname, port } : null };
}
