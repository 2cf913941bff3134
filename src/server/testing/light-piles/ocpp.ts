import { WebSocket } from 'ws';
import { type Address, type Charge, type Identity, type LightPile, POWER_W, waiterFor } from './pile';

type Reply = { transactionId?: number };

const ENERGY = '"measurand":"Energy.Active.Import.Register"';
const POWER = '"measurand":"Power.Active.Import"';

const timestamp = (atMs: number): string => `"timestamp":"${new Date(atMs).toISOString()}"`;

/** It offers no compression, which would cost the pile more than all the rest. */
export function ocppSocket({ url }: Address, { protocol, code, key }: Identity): WebSocket {
  const options = { auth: `${code}:${key}`, perMessageDeflate: false };
  return new WebSocket(`${url.replace('http', 'ws')}/ocpp/${code}`, protocol, options);
}

function openLink(address: Address, identity: Identity) {
  const socket = ocppSocket(address, identity);
  const waiter = waiterFor<Reply>(identity.code);
  let calls = 0;
  socket.on('open', () => waiter.confirm({}));
  socket.on('message', (data) => {
    const [type, id, body] = JSON.parse(data.toString());
    if (type === 2) identity.hear?.(data.toString());
    if (type === 2) socket.send(JSON.stringify([3, id, { status: 'Accepted' }]));
    else if (type === 3) waiter.confirm(body);
    else waiter.fail(`answered ${body}`);
  });
  socket.on('error', ({ message }) => waiter.fail(message));
  socket.on('close', () => waiter.fail('cut off'));
  return {
    opened: waiter.wait,
    close: () => socket.terminate(),
    call(action: string, fields: string): Promise<Reply> {
      socket.send(`[2,"${++calls}","${action}",{${fields}}]`);
      return waiter.wait();
    },
  };
}

export function dialOcpp16(address: Address, identity: Identity): LightPile {
  const { opened, call, close } = openLink(address, identity);
  return {
    close,
    async boot() {
      await opened();
      await call('BootNotification', '"chargePointVendor":"Bench","chargePointModel":"AC7"');
      await call('StatusNotification', '"connectorId":1,"errorCode":"NoError","status":"Charging"');
    },
    async start(charge) {
      const { tag = identity.code, startWh, startMs } = charge;
      const fields = `"connectorId":1,"idTag":"${tag}","meterStart":${startWh},${timestamp(startMs)}`;
      charge.transactionId = (await call('StartTransaction', fields)).transactionId;
    },
    read({ transactionId, startWh }, { atMs, energyWh }) {
      const values = `{"value":"${startWh + energyWh}",${ENERGY},"unit":"Wh"},{"value":"${POWER_W}",${POWER},"unit":"W"}`;
      const meterValue = `"meterValue":[{${timestamp(atMs)},"sampledValue":[${values}]}]`;
      return call('MeterValues', `"connectorId":1,"transactionId":${transactionId},${meterValue}`);
    },
    stop: ({ transactionId, startWh }, { atMs, energyWh }) =>
      call('StopTransaction', `"transactionId":${transactionId},"meterStop":${startWh + energyWh},${timestamp(atMs)}`),
  };
}

export function dialOcpp201(address: Address, identity: Identity): LightPile {
  const { opened, call, close } = openLink(address, identity);
  const info = ({ number }: Charge, more = ''): string =>
    `"transactionInfo":{"transactionId":"${identity.code}-${number}"${more}}`;

  function event(fields: string, sequence: number, atMs: number, values: string): Promise<Reply> {
    const time = timestamp(atMs);
    const meterValue = `"meterValue":[{${time},"sampledValue":[${values}]}]`;
    return call('TransactionEvent', `${fields},"seqNo":${sequence},${time},${meterValue}`);
  }

  return {
    close,
    async boot() {
      await opened();
      await call('BootNotification', '"reason":"PowerUp","chargingStation":{"vendorName":"Bench","model":"AC7"}');
      const status = '"connectorStatus":"Occupied","evseId":1,"connectorId":1';
      await call('StatusNotification', `${timestamp(Date.now())},${status}`);
    },
    start(charge) {
      const card = charge.tag ? `,"idToken":{"idToken":"${charge.tag}","type":"ISO14443"}` : '';
      const facts = `${info(charge, ',"chargingState":"Charging"')},"evse":{"id":1,"connectorId":1}${card}`;
      const value = `{"value":${charge.startWh},${ENERGY},"context":"Transaction.Begin"}`;
      return event(`"eventType":"Started","triggerReason":"CablePluggedIn",${facts}`, 0, charge.startMs, value);
    },
    read(charge, { sequence, atMs, energyWh }) {
      const power = `{"value":${POWER_W},${POWER},"unitOfMeasure":{"unit":"W"}}`;
      const fields = `"eventType":"Updated","triggerReason":"MeterValuePeriodic",${info(charge)}`;
      return event(fields, sequence, atMs, `{"value":${charge.startWh + energyWh},${ENERGY}},${power}`);
    },
    stop(charge, { sequence, atMs, energyWh }) {
      const fields = `"eventType":"Ended","triggerReason":"EVDeparted",${info(charge, ',"stoppedReason":"EVDisconnected"')}`;
      const value = `{"value":${charge.startWh + energyWh},${ENERGY},"context":"Transaction.End"}`;
      return event(fields, sequence, atMs, value);
    },
  };
}
