import type { OCPP20 } from 'typed-ocpp';
import { handle } from '../ocpp-j/dialect';
import type { Fields } from '../ocpp-j/fields';
import { toReadings } from '../ocpp-j/samples';
import type { ChargeEvent, PileReading } from '../port';
import { withRemoteStartTag } from './remote-starts';
import { evseIn, tagIn, tokenInfo } from './terms';
import { noteType } from './tokens';

type ChargingState = NonNullable<OCPP20.TransactionEventRequest['transactionInfo']['chargingState']>;

const STATES: Record<ChargingState, ChargeEvent['status']> = {
  Charging: 'charging',
  SuspendedEV: 'paused',
  SuspendedEVSE: 'paused',
  EVConnected: 'pluggedIn',
  Idle: 'available',
};

/** A reading this close to a start or an end counts as the meter at that moment. */
const SAME_MOMENT_MS = 60_000;

const contextOf = (sample: Fields): string | undefined => sample.text('context', 50)?.toLowerCase();

function readingsIn(meterValues: Fields[], context: string): PileReading[] {
  return toReadings(meterValues, 'number', (sample) => contextOf(sample) === context);
}

/** The meter nearest to an instant, for piles that do not label their first and last readings. */
function meterAt(readings: PileReading[], atMs: number | null): number | null {
  const gapMs = (reading: PileReading): number => Math.abs((reading.atMs ?? atMs ?? 0) - (atMs ?? reading.atMs ?? 0));
  const near = readings.filter(
    (reading) => reading.milliWh !== null && !reading.isElsewhere && gapMs(reading) <= SAME_MOMENT_MS,
  );
  return near.sort((a, b) => gapMs(a) - gapMs(b))[0]?.milliWh ?? null;
}

export const authorize = handle<OCPP20.AuthorizeRequest, OCPP20.AuthorizeResponse>(
  ['idToken', 'certificate', 'iso15118CertificateHashData'],
  async (pile, message) => {
    message.expect('idToken');
    await noteType(pile, message);
    return { idTokenInfo: tokenInfo(await pile.authorize(tagIn(message))) };
  },
);

export const transactionEvent = handle<OCPP20.TransactionEventRequest, OCPP20.TransactionEventResponse>(
  [
    'eventType',
    'meterValue',
    'timestamp',
    'triggerReason',
    'seqNo',
    'offline',
    'numberOfPhasesUsed',
    'cableMaxCurrent',
    'reservationId',
    'transactionInfo',
    'evse',
    'idToken',
  ],
  async (pile, message) => {
    message.expect('eventType', 'timestamp', 'triggerReason', 'seqNo', 'transactionInfo');
    const info = message.object('transactionInfo');
    info.expect('transactionId');
    const type = message.oneOf('eventType', ['Started', 'Updated', 'Ended']);
    const atMs = message.instant('timestamp');
    const connector = evseIn(message.object('evse'), 'id') || null;
    const tag = tagIn(message);
    const state = info.oneOf('chargingState', Object.keys(STATES) as ChargingState[]);

    const meterValues = message.list('meterValue');
    const contexts = new Set<string | undefined>();
    const readings = toReadings(meterValues, 'number', (sample) => {
      contexts.add(contextOf(sample));
      return true;
    });
    const labelled = (context: string): number | undefined =>
      contexts.has(context)
        ? (readingsIn(meterValues, context).find(({ milliWh }) => milliWh !== null)?.milliWh ?? undefined)
        : undefined;
    // The start reading comes with the first event that names the EVSE, or from some piles only with the last event.
    const startMilliWh = labelled('transaction.begin');

    // With no id, a connector's events still belong together, and each start begins a new charge.
    const name = info.text('transactionId', 36) ?? '';
    const event: ChargeEvent = {
      ref: { by: 'name', name },
      sequence: message.integer('seqNo') ?? undefined,
      connector,
      tag,
      atMs,
      readings,
      startMilliWh,
      status: state ? STATES[state] : undefined,
      start: type === 'Started' ? { atMs, milliWh: startMilliWh ?? meterAt(readings, atMs) } : undefined,
      end:
        type === 'Ended'
          ? {
              atMs,
              milliWh: labelled('transaction.end') ?? meterAt(readings, atMs),
              reason: info.text('stoppedReason', 50) ?? 'Local',
            }
          : undefined,
    };
    const remoteStartId = tag === null ? info.integer('remoteStartId') : null;
    const { verdict, terms } = await withRemoteStartTag(pile, name, remoteStartId, (remoteTag) =>
      pile.chargeEvent(remoteTag ? { ...event, tag: remoteTag } : event),
    );
    if (!message.has('idToken')) return {};
    await noteType(pile, message);
    return { idTokenInfo: tokenInfo(verdict ? { verdict, terms } : await pile.authorize(null)) };
  },
);

/** Some piles send their clock-aligned readings in this message, outside the transaction's events. */
export const meterValues = handle<OCPP20.MeterValuesRequest, OCPP20.MeterValuesResponse>(
  ['evseId', 'meterValue'],
  async (pile, message) => {
    message.expect('evseId', 'meterValue');
    const connector = evseIn<string>(message, message.has('evseId') ? 'evseId' : 'connectorId');
    const readings = toReadings(message.list('meterValue'), 'number');
    // EVSE 0 is the main meter, which may count more than this charge.
    if (!connector || !readings.length) return {};
    await pile.chargeEvent({ ref: { by: 'guess', isPlaceholder: false }, connector, tag: null, atMs: null, readings });
    return {};
  },
);
