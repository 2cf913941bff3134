import { once } from 'node:events';
import { WebSocket } from 'ws';
import { HOUR_MS } from '../src/calendar/business-time';
import { codeOf, KEY } from './seed';

export interface Pile {
  /** Sends the next MeterValues, and resolves when it is confirmed. */
  sample(): Promise<unknown>;
  close(): void;
}

const POWER_W = 6600;
const SAMPLE_MS = 1000;

/** Connects, boots and starts a charge. Lighter than the simulator, so that the server is what gets measured. */
async function startPile(url: string, number: number): Promise<Pile> {
  const code = codeOf(number);
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ocpp/${code}`, 'ocpp1.6', { auth: `${code}:${KEY}` });
  let waiting: { resolve(reply: { transactionId?: number }): void; reject(error: Error): void } | undefined;
  let calls = 0;
  const call = (action: string, payload: string): Promise<{ transactionId?: number }> =>
    new Promise((resolve, reject) => {
      waiting = { resolve, reject };
      socket.send(`[2,"${++calls}","${action}",${payload}]`);
    });
  socket.on('message', (data) => {
    const [type, id, body] = JSON.parse(data.toString());
    if (type === 2) socket.send(JSON.stringify([3, id, { status: 'Accepted' }]));
    else if (type === 3) waiting?.resolve(body);
    else waiting?.reject(new Error(`${code} was answered ${body}`));
  });
  socket.on('close', () => waiting?.reject(new Error(`${code} was cut off`)));
  await once(socket, 'open');

  const startMs = Date.now() - 6 * HOUR_MS;
  const time = (samples: number): string => new Date(startMs + samples * SAMPLE_MS).toISOString();
  await call('BootNotification', '{"chargePointVendor":"Bench","chargePointModel":"AC7"}');
  await call('StatusNotification', '{"connectorId":1,"errorCode":"NoError","status":"Charging"}');
  const { transactionId } = await call(
    'StartTransaction',
    `{"connectorId":1,"idTag":"${code}","meterStart":0,"timestamp":"${time(0)}"}`,
  );

  let samples = 0;
  return {
    close: () => socket.terminate(),
    sample() {
      const energyWh = Math.floor((++samples * SAMPLE_MS * POWER_W) / HOUR_MS);
      const values = `{"value":"${energyWh}","measurand":"Energy.Active.Import.Register","unit":"Wh"},{"value":"${POWER_W}","measurand":"Power.Active.Import","unit":"W"}`;
      return call(
        'MeterValues',
        `{"connectorId":1,"transactionId":${transactionId},"meterValue":[{"timestamp":"${time(samples)}","sampledValue":[${values}]}]}`,
      );
    },
  };
}

/** All at once. It fails if any pile does. */
export function startPiles(url: string, count: number): Promise<Pile[]> {
  return Promise.all(Array.from({ length: count }, (_, index) => startPile(url, index + 1)));
}

export function closeAll(piles: Pile[]): void {
  for (const pile of piles) pile.close();
}
