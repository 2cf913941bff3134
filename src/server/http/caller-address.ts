import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import proxyAddr from '@fastify/proxy-addr';

/** For a request that Fastify never sees, such as an upgrade: its caller, as far back as trusted proxies vouch for it. */
export function callerAddresses(trustProxy: string[] = []): (request: IncomingMessage) => string {
  const isTrusted = proxyAddr.compile(trustProxy);
  return (request) => {
    const hops = request.socket.remoteAddress ? proxyAddr.all(request, isTrusted) : [];
    // Some proxies write "unknown" in place of an address.
    return hops.findLast((hop) => isIP(hop))?.replace(/^::ffff:/, '') ?? '';
  };
}
