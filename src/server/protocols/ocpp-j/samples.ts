import type { PileReading } from '../port';
import type { Fields } from './fields';

/** How a version writes a sample's number. */
export type ValueType = 'number' | 'string';

const ENERGY = 'energy.active.import.register';
const POWER = 'power.active.import';

/** The power of ten from Wh to thousandths of a Wh, and from W to W. */
const POWERS_OF_TEN = new Map([
  [ENERGY, 3],
  [POWER, 0],
]);
/** Whether a unit is a thousand of the default. Some piles label their register W or kW. */
const IS_KILO = new Map(Object.entries({ '': false, wh: false, w: false, kwh: true, kw: true }));
const MAX_MULTIPLIER = 20;

/** The likeliest to be the connector's own meter come first. Any other word ranks last. */
const LOCATION_RANKS = new Map(Object.entries({ outlet: 0, cable: 0, body: 1, inlet: 2, ev: 3 }));
const OTHER_RANK = 4;
/** Nothing checks a power against the start reading, so one that may be the house's is not taken. */
const LAST_POWER_RANK = 1;
const PHASES = ['l1', 'l2', 'l3'];
const LINES = ['l1-l2', 'l2-l3', 'l3-l1'];

interface Sampled {
  measurand: string;
  rank: number;
  phase: string;
  value: number;
}

/** Picks the connector's energy register and power out of a list of meter values, from the samples that are `wanted`. */
export function toReadings(
  meterValues: Fields[],
  type: ValueType,
  wanted?: (sample: Fields) => boolean,
): PileReading[] {
  // Some chargers send each phase or measurand as a meter value of its own.
  const byTime = new Map<number | null, Sampled[]>();
  for (const meterValue of meterValues) {
    meterValue.expect('timestamp', 'sampledValue');
    if (!meterValue.has('sampledValue')) continue;
    const atMs = meterValue.instant('timestamp');
    const samples = byTime.get(atMs) ?? [];
    byTime.set(atMs, samples);

    for (const sample of meterValue.list('sampledValue')) {
      const measurand = word(sample, 'measurand') ?? ENERGY;
      const power = POWERS_OF_TEN.get(measurand);
      if (power === undefined || word(sample, 'format') === 'signeddata' || wanted?.(sample) === false) continue;

      const rank = LOCATION_RANKS.get(word(sample, 'location') ?? 'outlet') ?? OTHER_RANK;
      const value = measurand === POWER && rank > LAST_POWER_RANK ? null : numberIn(sample, power, type);
      const phase = word(sample, 'phase')?.replace(/[-_ ]?n$/, '') ?? 'total';
      if (value !== null && value >= 0) samples.push({ measurand, rank, phase, value });
    }
  }

  const readings: PileReading[] = [];
  for (const [atMs, samples] of byTime) {
    const [energy, power] = [bestOf(samples, ENERGY), bestOf(samples, POWER)];
    if (energy || power)
      readings.push({
        atMs,
        milliWh: energy?.value ?? null,
        powerW: power?.value ?? null,
        isElsewhere: energy?.isElsewhere,
      });
  }
  return readings;
}

function word(sample: Fields, name: string): string | undefined {
  return sample.text(name, 50)?.toLowerCase();
}

/** Takes the unit as either version writes it, since some piles mix them up. */
function numberIn(sample: Fields, power: number, type: ValueType): number | null {
  const measure = sample.has('unitOfMeasure') ? sample.object('unitOfMeasure') : sample;
  const unit = measure.text('unit', 20)?.toLowerCase() ?? '';
  const isKilo = IS_KILO.get(unit) ?? IS_KILO.get(unit.replace(/[ .·*_-]/g, ''));
  const multiplier = measure.integer('multiplier') ?? 0;
  if (isKilo === undefined || Math.abs(multiplier) > MAX_MULTIPLIER) return null;
  return sample.scaled('value', power + multiplier + (isKilo ? 3 : 0), type, isKilo);
}

/** A measurand's total at the likeliest location that has one. */
function bestOf(all: Sampled[], measurand: string): { value: number; isElsewhere: boolean } | undefined {
  let rank = Number.POSITIVE_INFINITY;
  for (const sample of all) if (sample.measurand === measurand) rank = Math.min(rank, sample.rank);
  if (rank > OTHER_RANK) return undefined;
  const samples = all.filter((sample) => sample.measurand === measurand && sample.rank === rank);
  // A pile that meters each phase may leave its total at zero.
  const total = highest(samples, 'total');
  const value = total || (sumOf(samples, PHASES) ?? total);
  if (value !== null) return { value, isElsewhere: rank > 0 };
  const otherwise = sumOf(samples, LINES) ?? samples.reduce((most, sample) => Math.max(most, sample.value), 0);
  return { value: otherwise, isElsewhere: true };
}

function sumOf(samples: Sampled[], phases: string[]): number | null {
  const values = phases.flatMap((phase) => highest(samples, phase) ?? []);
  return values.length ? values.reduce((sum, value) => sum + value) : null;
}

/** With several values for one instant, the highest is kept, so that their order cannot matter. */
function highest(samples: Sampled[], phase: string): number | null {
  let value: number | null = null;
  for (const sample of samples) if (sample.phase === phase) value = Math.max(sample.value, value ?? 0);
  return value;
}
