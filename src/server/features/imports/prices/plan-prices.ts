import { dayOf, instantAt } from '../../../../calendar/business-time';
import { MINUTES_PER_DAY } from '../../../../calendar/time-of-day';
import type { Text } from '../../../../contract/kernel/text';
import { describeChanges } from '../../../../contract/tariffs/rate-changes';
import { sameRates } from '../../../../pricing/compare-rates';
import { ratesAt, type Timeline, withRates } from '../../../../pricing/timeline';
import { fieldRefusal, Refusal } from '../../../kernel/refusal';
import { groupsOf } from '../../../platform/db/bulk-rows';
import type { Db, Row } from '../../../platform/db/database';
import { beginningOf } from '../../tariffs/store-timeline';
import { timelineOf, versionsOf } from '../../tariffs/versions';
import type { PriceRow, PriceSheet } from '../reading/prices';
import type { CellRemark } from '../reading/row';
import { squeeze } from '../sheets/grid';
import { applyRow, daysOfRow, jumpsIn } from './apply-row';

type Moment = { zone: string; atMs: number };
type Line = PriceRow & { row: number };

export interface RowOutcome {
  isRejected: boolean;
  changes: Text[];
  remarks: CellRemark[];
}

/** What importing a sheet would do. Planning writes nothing, so the preview uses the same plan as the import. */
export interface PricePlan {
  /** By row number. */
  outcomes: Map<number, RowOutcome>;
  /** Those that change. */
  tariffs: { tariff: Row<'tariffs'>; versions: Row<'tariffVersions'>[]; timeline: Timeline }[];
}

const rejection = (remarks: CellRemark[]): RowOutcome => ({ isRejected: true, changes: [], remarks });

/** Runs one row's step. A refusal rejects the row. */
function forRow<Result>({ outcomes }: PricePlan, { row }: Line, step: () => Result): Result | undefined {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const fields = Object.entries(error.extra.fields ?? { '': error.text });
    outcomes.set(row, rejection(fields.map(([field, text]) => ({ field, text }))));
    return undefined;
  }
}

function tariffFinder(tariffs: Row<'tariffs'>[]): (typed: string) => Row<'tariffs'> {
  const byName = groupsOf(tariffs, ({ name }) => squeeze(name));
  return (typed) => {
    const alike = byName.get(squeeze(typed)) ?? [];
    const exact = alike.filter(({ name }) => name === typed);
    const [tariff, twin] = exact.length ? exact : alike;
    if (tariff && !twin) return tariff;
    throw twin
      ? fieldRefusal('tariff', 'ambiguousName', {
          zh: '有多个同名的电价方案，请先给它们改名',
          en: 'Several tariffs have this name: rename them first',
        })
      : fieldRefusal('tariff', 'unknownRecord', {
          zh: '没有这个名称的电价方案，请先添加',
          en: 'No tariff has this name: add it first',
        });
  };
}

/** Two rows that give one price differently are both rejected, because either may be the right one. */
function withoutContradictions(plan: PricePlan, timeline: Timeline, lines: Line[], moment: Moment): Line[] {
  const placed = lines.flatMap((line) => {
    const days = forRow(plan, line, () => daysOfRow(ratesAt(timeline, beginningOf(moment, line.effectiveOn)), line));
    return days ? { line, days, cells: Object.entries({ ...line.prices, serviceFee: line.serviceFee }) } : [];
  });
  type Placed = (typeof placed)[number];
  const contradict = (a: Placed, b: Placed): boolean =>
    a.line.effectiveOn === b.line.effectiveOn &&
    a.days.some((day) => b.days.includes(day)) &&
    a.cells.some(([, price], at) => price && b.cells[at]?.[1] && price !== b.cells[at][1]);
  return placed.flatMap((own) => {
    const row = placed.find((other) => contradict(own, other))?.line.row;
    if (!row) return own.line;
    const text = {
      zh: `与第 ${row} 行是同一方案、同一天，价格却不同`,
      en: `row ${row} has other prices for the same tariff and day`,
    };
    plan.outcomes.set(own.line.row, rejection([{ field: '', text }]));
    return [];
  });
}

/** A past day is accepted only with the prices that it had, so that an old sheet can be imported again. */
function checkAlreadyHad(timeline: Timeline, line: Line, { zone }: Moment): void {
  const rates = ratesAt(timeline, instantAt(line.effectiveOn, MINUTES_PER_DAY, zone) - 1);
  if (sameRates(rates, applyRow(rates, line))) return;
  throw fieldRefusal('effectiveOn', 'dayInPast', {
    zh: '这一天已经过去：填今天的日期即可立即生效，之前的订单请另行重新计价',
    en: "This day has passed: give today's date to begin at once, and reprice the earlier orders separately",
  });
}

/** Says where a row's prices meet versions that are scheduled already. */
function notesOnScheduled(stored: Timeline, fromMs: number, { zone, atMs }: Moment): CellRemark[] {
  const notes: Text[] = [];
  if (fromMs > atMs && stored.some((version) => version.fromMs === fromMs))
    notes.push({ zh: '会修改这一天已排定的版本', en: 'it changes the version that is scheduled for this day' });
  const later = stored.filter((version) => version.fromMs > fromMs).map((version) => dayOf(version.fromMs, zone));
  if (later.length) {
    notes.push({
      zh: `${later.join('、')} 起的版本保留自己的调价，其余沿用这些价格`,
      en: `what is scheduled for ${later.join(', ')} keeps its own changes, and otherwise inherits these prices`,
    });
  }
  return notes.map((text) => ({ field: '', text }));
}

/** Rows apply in the order of their days, whatever their order in the sheet. */
function applyLines(plan: PricePlan, stored: Timeline, lines: Line[], moment: Moment): Timeline {
  let timeline = stored;
  for (const line of lines.toSorted((a, b) => a.effectiveOn.localeCompare(b.effectiveOn))) {
    forRow(plan, line, () => {
      plan.outcomes.set(line.row, { isRejected: false, changes: [], remarks: [] });
      if (line.effectiveOn < dayOf(moment.atMs, moment.zone)) return checkAlreadyHad(stored, line, moment);
      const fromMs = Math.max(beginningOf(moment, line.effectiveOn), stored[0]?.fromMs ?? 0);
      const before = ratesAt(timeline, fromMs);
      const after = applyRow(before, line);
      if (sameRates(before, after)) return;
      const remarks = [...jumpsIn(before, line), ...notesOnScheduled(stored, fromMs, moment)];
      plan.outcomes.set(line.row, { isRejected: false, changes: describeChanges(before, after), remarks });
      timeline = withRates(timeline, fromMs, after);
    });
  }
  return timeline;
}

export async function planPrices(db: Db, moment: Moment, { rows }: PriceSheet): Promise<PricePlan> {
  const plan: PricePlan = { outcomes: new Map(), tariffs: [] };
  const tariffNamed = tariffFinder(await db.selectFrom('tariffs').selectAll().execute());
  const named = rows.flatMap(({ row, values, faults = [] }) => {
    if (!values) plan.outcomes.set(row, rejection(faults));
    const line = values && { ...values, row };
    const tariff = line && forRow(plan, line, () => tariffNamed(line.tariff));
    return tariff ? { tariff, line } : [];
  });

  for (const [tariff, group] of groupsOf(named, (each) => each.tariff)) {
    const versions = await versionsOf(db, tariff.id);
    const stored = timelineOf(versions);
    const lines = withoutContradictions(
      plan,
      stored,
      group.map(({ line }) => line),
      moment,
    );
    const timeline = applyLines(plan, stored, lines, moment);
    if (timeline !== stored) plan.tariffs.push({ tariff, versions, timeline });
  }
  return plan;
}
