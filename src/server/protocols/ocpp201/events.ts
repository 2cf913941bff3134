import type { OCPP20 } from 'typed-ocpp';
import { handle, type Peer } from '../ocpp-j/dialect';
import type { Fields } from '../ocpp-j/fields';
import type { PileFault } from '../port';
import { reportStatus } from './status';
import { evseIn } from './terms';

/** The standard names parts and their variables instead of faults. The first match of those names decides. */
const KINDS: [RegExp, PileFault['kind']][] = [
  [/RCD|Ground|Earth|Leak/i, 'leakage'],
  [/Emergency|\bE-?Stop/i, 'emergencyStop'],
  [/Temperature|Overheat/i, 'overheating'],
  [/OverCurrent|Overload|\.(AC|DC)Current/i, 'overCurrent'],
  [/UnderVoltage/i, 'underVoltage'],
  [/OverVoltage/i, 'overVoltage'],
  [/Contactor|Relay|PowerSwitch/i, 'contactor'],
  [/Meter/i, 'meter'],
  [/RetentionLock|ConnectorLock/i, 'connectorLock'],
  [/CPPWM|ConnectedEV|EVCommunication/i, 'carCommunication'],
  [/TokenReader/i, 'cardReader'],
  [/DataLink|SignalStrength/i, 'weakSignal'],
  [/Tamper|CaseAccess/i, 'security'],
  [/^Controller/i, 'internal'],
];

/** Variables that are true while something is wrong. */
const FAULT_FLAG = /\.(Problem|Tripped|Overload)$|^(EmergencyStop|CaseAccess)Sensor\.Active$/i;

/** Bounds how long one message can hold up the store. A real pile sends a handful of events. */
const MAX_EVENTS = 100;

export const notifyEvent = handle<OCPP20.NotifyEventRequest, OCPP20.NotifyEventResponse>(
  ['generatedAt', 'tbc', 'seqNo', 'eventData'],
  async (pile, message) => {
    message.expect('generatedAt', 'seqNo', 'eventData');
    for (const event of message.list('eventData').slice(0, MAX_EVENTS)) await handleEvent(pile, event);
    return {};
  },
);

async function handleEvent(pile: Peer, event: Fields): Promise<void> {
  const component = event.object('component');
  const place = component.object('evse');
  const evse = evseIn(place, 'id');
  const name = `${component.text('name', 50) ?? ''}.${event.object('variable').text('name', 50) ?? ''}`;
  // Newer piles report a connector's status this way too.
  if (/^Connector\.AvailabilityState$/i.test(name)) {
    return reportStatus(pile, { evse, plug: place.integer('connectorId') }, event, 'actualValue');
  }

  const isFlag = FAULT_FLAG.test(name);
  if (!isFlag && event.text('trigger', 20)?.toLowerCase() !== 'alerting') return;
  const isOver = event.flag('cleared') === true || (isFlag && event.flag('actualValue') === false);
  const reading = isFlag ? name : `${name} = ${event.text('actualValue', 2500)?.slice(0, 50)}`;
  const detail = [reading, event.text('techCode', 50), event.text('techInfo', 500)].filter(Boolean).join(' · ');
  // The event that clears a fault often lacks its code, so the name alone must lead to the same kind.
  const kind = KINDS.find(([words]) => words.test(name))?.[1] ?? 'other';
  await pile.trouble({ connector: evse ?? 0, kind, detail: detail.slice(0, 255), isOver });
}
