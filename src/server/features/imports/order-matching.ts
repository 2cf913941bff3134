import { sheetTime } from '../../../calendar/sheet-time';
import type { Text } from '../../../contract/kernel/text';
import { fieldRefusal } from '../../kernel/refusal';
import type { ChargeSpan, OverlapFlag } from '../orders/intake/overlaps';
import { isSameCharge, isSameEnergy, isSameTime, looksAlike, overlapOf } from '../orders/intake/overlaps';
import type { OrderRow } from './reading/orders';

// Decides what a row of an order file is, among the charges that its pile has. It is pure.

/** A charge of the pile, from the store or from an earlier row. The two are treated alike. */
export interface KnownCharge extends ChargeSpan {
  startKey: string;
  isSettled: boolean;
  /** The key of this file's row that tells of it. A different row of the file is then a different charge. */
  rowKey: string | undefined;
}

export type Match<Known> = { note?: Text | undefined } & (
  | { kind: 'new'; overlap: OverlapFlag | undefined }
  /** The row has the end, or later energy, of a charge that was imported while it ran. */
  | { kind: 'completes'; known: Known; overlap: OverlapFlag | undefined }
  | { kind: 'same'; known: Known }
  /** The row was exported while the charge ran, and has nothing to add. */
  | { kind: 'outdated' }
);

const BY_ID = 'id|';
/** A difference of this much or less is only the file's two decimals, and not worth a note. */
const ROUNDING_WH = 10;

/** What an imported order is known by on its pile: its source's id, or else its content. */
export function keyOf({ sourceId, startMs, endMs, energyWh, duplicateIndex }: OrderRow): string {
  return sourceId ? BY_ID + sourceId : ['row', startMs, endMs, energyWh, duplicateIndex].join('|');
}

export function spanOfRow({ startMs, endMs, energyWh, connector = 1 }: OrderRow): ChargeSpan {
  return { startMs, endMs, energyWh, connector, imported: true };
}

/** Names a charge by its start, because one from an earlier row may have no order number yet. */
function named({ startMs, endMs, energyWh, imported }: ChargeSpan, zone: string): Text {
  const [time, kwh] = [sheetTime(startMs, zone), energyWh / 1000];
  if (!imported && endMs === null) {
    return { zh: `桩上报的 ${time} 开始、尚未结束的充电`, en: `the pile's own charge of ${time}, which has not ended` };
  }
  return {
    zh: `${imported ? '导入' : '桩上报'}的 ${time} 开始的充电（${kwh} kWh）`,
    en: `the ${imported ? 'imported' : "pile's own"} charge of ${time} (${kwh} kWh)`,
  };
}

function overlapAmong(
  others: KnownCharge[],
  line: OrderRow,
  span: ChargeSpan,
  zone: string,
): { overlap: OverlapFlag | undefined; note?: Text } {
  const flagFor = (other: KnownCharge): OverlapFlag | undefined => {
    if (other.connector === span.connector) return overlapOf(span, other);
    // Platforms number connectors differently, and two cars do not take the same energy in the very same minutes.
    const mayBeOne =
      line.connector === undefined ? looksAlike(span, other) : !other.imported && isSameCharge(span, other);
    return mayBeOne ? 'mayBeDuplicate' : undefined;
  };
  const twin = others.find((other) => flagFor(other) === 'mayBeDuplicate');
  const other = twin ?? others.find(flagFor);
  if (!other) return { overlap: undefined };
  const { zh, en } = named(other, zone);
  return {
    overlap: flagFor(other),
    note: twin
      ? {
          zh: `与${zh}时间重叠，可能是同一次充电：核定后才会计费`,
          en: `Overlaps ${en}, and may be the same one. It is not billed until it is settled`,
        }
      : { zh: `与${zh}时间重叠：订单会带上异常标记`, en: `Overlaps ${en}. Its order gets a flag` },
  };
}

const hasAtLeast = (later: ChargeSpan, earlier: ChargeSpan): boolean =>
  later.energyWh > earlier.energyWh || isSameEnergy(later.energyWh, earlier.energyWh);

/** Whether `running` can be `later` as it stood before it ended. */
const grewInto = (running: ChargeSpan, later: ChargeSpan): boolean =>
  running.endMs === null && isSameTime(running.startMs, later.startMs) && hasAtLeast(later, running);

/** The charge that a row tells of, although no charge has the row's key. */
function counterpartOf<Known extends KnownCharge>(charges: Known[], line: OrderRow, key: string): Known | undefined {
  const span = spanOfRow(line);
  const fits = (known: Known): boolean => {
    if (!isSameTime(known.startMs, span.startMs)) return false;
    if (line.sourceId && known.startKey.startsWith(BY_ID)) return false;
    if (line.connector !== undefined && known.connector !== line.connector) {
      // An earlier import of the same file may have left the connector out.
      return known.imported && known.connector === 1 && !known.rowKey && isSameCharge(known, span);
    }
    // One file may hold a charge both as it ran and as it ended.
    if (known.imported && span.endMs !== null && grewInto(known, span)) return true;
    if (known.endMs !== null && grewInto(span, known)) return true;
    if (known.rowKey !== undefined && known.rowKey !== key) return false;
    return isSameCharge(known, span) || (known.endMs === null && (!known.imported || span.endMs === null));
  };
  const distance = ({ startMs, energyWh }: Known): number =>
    Math.abs(energyWh - span.energyWh) + Math.abs(startMs - span.startMs) / 1000;
  return charges.filter(fits).sort((a, b) => distance(a) - distance(b))[0];
}

/** An import can complete a charge that had no end. It rewrites nothing else, and refuses a row that would. */
export function matchRow<Known extends KnownCharge>(charges: Known[], line: OrderRow, zone: string): Match<Known> {
  const [key, span] = [keyOf(line), spanOfRow(line)];
  const known = charges.find(({ startKey }) => startKey === key) ?? counterpartOf(charges, line, key);
  if (!known) return { kind: 'new', ...overlapAmong(charges, line, span, zone) };

  const isSameStart = isSameTime(known.startMs, span.startMs);
  const isUnended = known.imported && known.endMs === null && !known.isSettled;
  if (isSameStart && isUnended && (span.endMs !== null || span.energyWh > known.energyWh)) {
    const others = charges.filter((other) => other !== known);
    const completed = { ...span, startMs: known.startMs, connector: known.connector };
    return { kind: 'completes', known, ...overlapAmong(others, line, completed, zone) };
  }
  if (isSameStart && span.endMs === null && known.endMs !== null) return { kind: 'outdated' };

  const isRepeat = isSameCharge(known, span) || !known.imported || (isSameStart && span.endMs === null);
  if (isRepeat && Math.abs(known.energyWh - span.energyWh) <= ROUNDING_WH) return { kind: 'same', known };
  const { zh, en } = named(known, zone);
  if (isRepeat) {
    const note = {
      zh: `就是${zh}，以已有的为准，不再重复导入`,
      en: `Is ${en}. That one is kept, and this row adds nothing`,
    };
    return { kind: 'same', known, note };
  }
  throw fieldRefusal(line.sourceId ? 'sourceId' : 'endedAt', 'importedDifferently', {
    zh: `就是${zh}，但时间或电量与此行不同。导入不会改写订单，请在订单页面更正`,
    en: `Is ${en}, whose times or energy differ from this row's. An import rewrites no order: correct it on its page`,
  });
}
