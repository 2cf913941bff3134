import type { Text } from '../../../contract/kernel/text';
import { KWH_IN_MILLI_WH } from '../../../pricing/meter-scale';
import { BANDS } from '../../../pricing/tariff';
import type { ReceivedFrame } from '../../../wire/ykc-frames';
import { type ChargeRecord, RECORD_LAYOUTS, recordOpening, recordReply, STARTED_BY } from '../../../wire/ykc-messages';
import type { ChargeEnd } from '../port';
import { identify } from './cards';
import { deviations, gunOf, type Session, shown } from './session';
import { stopReasonOf } from './stop-reasons';

/** Piles that count in hundredths of a kWh may be that far off in each band. */
const ROUNDING_MILLI_WH = 10_000 * BANDS.length;

/** Stores a record, and only then confirms it: a pile tries five times at most, and never after a confirmation. */
export async function storeRecord(session: Session, frame: ReceivedFrame): Promise<void> {
  const { type, body } = frame;
  const { port } = session;
  const opening = recordOpening.decode(body);
  if (!opening) return session.logRaw(frame, deviations.tooShort);
  const record = RECORD_LAYOUTS.find((layout) => layout.type === type && layout.bytes === body.length)?.decode(body);

  const noted: Text[] = record ? [] : [deviations.unknownLayout];
  const timeOf = (clock: string | null): number | null => (clock === null ? null : (port.parseTime(clock) ?? null));
  const { serial } = opening;
  const connector = opening.gun || 1;
  const atMs = timeOf(opening.end);
  await port.chargeEvent({
    // With no serial, only its start tells one charge from another.
    ref: { by: 'name', name: /[^0]/.test(serial) ? serial : `${connector} ${opening.start}` },
    connector,
    tag: record ? await tagOf(session, record) : null,
    atMs,
    readings: [],
    start: { atMs: timeOf(opening.start), milliWh: record?.startMilliWh ?? null },
    end: {
      atMs,
      ...(record ? endOf(record, noted) : { milliWh: null, reason: null, unreadable: body.toString('hex') }),
    },
  });

  const gun = gunOf(session, connector);
  if (gun.charging === serial) Object.assign(gun, { charging: undefined, condition: undefined });
  const reply = session.reply(frame, recordReply, { serial, invalid: 0 });
  const request = record ? shown(record) : body.toString('hex');
  port.log({ direction: 'in', action: recordOpening.name, request, reply, deviations: noted });
}

async function tagOf(session: Session, { startedBy, card, vin }: ChargeRecord): Promise<string | null> {
  if (startedBy === STARTED_BY.vin) return vin || null;
  // Other records hold filler in this field.
  const isByCard = startedBy === STARTED_BY.card || startedBy === STARTED_BY.offlineCard;
  return isByCard && /[^0]/.test(card) ? (await identify(session, card)).tag : null;
}

/** What the meters say, or the bands where the meters stand still, if that is more than the total by any rounding. */
function shownIn({ startMilliWh, endMilliWh, milliWh }: ChargeRecord, inBands: number): number | undefined {
  const hasMeters = endMilliWh > startMilliWh;
  const areWholeKwh = hasMeters && startMilliWh % KWH_IN_MILLI_WH === 0 && endMilliWh % KWH_IN_MILLI_WH === 0;
  const shownMilliWh = hasMeters ? endMilliWh - startMilliWh : inBands;
  return shownMilliWh - milliWh >= (areWholeKwh ? KWH_IN_MILLI_WH : 2 * ROUNDING_MILLI_WH + milliWh / 50)
    ? shownMilliWh
    : undefined;
}

function endOf(record: ChargeRecord, noted: Text[]): Omit<ChargeEnd, 'atMs'> {
  const { startMilliWh, endMilliWh, milliWh } = record;
  if (Math.abs(endMilliWh - startMilliWh - milliWh) > ROUNDING_MILLI_WH) noted.push(deviations.metersDisagree);

  const used = BANDS.filter((band) => record[band]?.milliWh);
  const inBands = used.reduce((sum, band) => sum + (record[band]?.milliWh ?? 0), 0);
  const addsUp = Math.abs(inBands - milliWh) <= ROUNDING_MILLI_WH;
  if (!addsUp) noted.push(deviations.bandsDisagree);
  // A pile with no billing model knows neither prices nor the bands' hours, and counts everything in one band.
  const hadNoModel = used.length === 1 && BANDS.every((band) => !record[band]?.priceMilliFen);
  const isSplit = used.length > 0 && addsUp && !hadNoModel;

  return {
    milliWh: startMilliWh + milliWh,
    reason: stopReasonOf(record.stopReason),
    bandMilliWh: isSplit ? Object.fromEntries(used.map((band) => [band, record[band]?.milliWh])) : undefined,
    shownMilliWh: shownIn(record, inBands),
    amountFen: Math.round(record.amountMilliFen / 1000),
  };
}
