import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { ocppSocket } from '../src/server/testing/light-piles/ocpp';
import type { Address, Identity } from '../src/server/testing/light-piles/pile';

const MIB = 2 ** 20;

/** Each is an action, its payload, and how many of it are sent at a time and at most. */
export const FLOODS = {
  Authorize: { action: 'Authorize', payload: '{"idTag":"D100000001"}', atOnce: 200, atMost: 100_000 },
  Heartbeat: { action: 'Heartbeat', payload: '{}', atOnce: 200, atMost: 100_000 },
  '1 MiB frames of empty meter values': {
    action: 'MeterValues',
    payload: `{"connectorId":1,"meterValue":[${'{},'.repeat((MIB - 100) / 3)}{}]}`,
    atOnce: 1,
    atMost: 20,
  },
};

/** An OCPP 1.6 pile sends as fast as its socket takes, and waits for no reply. The server is free to hang up on it. */
export async function flood(
  address: Address,
  identity: Identity,
  { action, payload, atOnce, atMost }: (typeof FLOODS)['Authorize'],
  forMs: number,
): Promise<void> {
  const socket = ocppSocket(address, identity);
  await once(socket, 'open');
  socket.on('error', () => socket.terminate());
  const untilMs = performance.now() + forMs;
  for (let sent = 0; performance.now() < untilMs; await sleep(2)) {
    if (sent >= atMost || socket.readyState !== socket.OPEN || socket.bufferedAmount) continue;
    for (const last = sent + atOnce; sent < last; sent++) socket.send(`[2,"${sent}","${action}",${payload}]`);
  }
  socket.terminate();
}
