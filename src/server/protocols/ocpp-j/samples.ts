import type { PileReading } from '../port';
import type { Fields } from './fields';

/** How a version writes a sample's number: it gives the value times ten to the power that suits its unit. */
export type SampleValue = (sample: Fields, powerByUnit: Record<string, number>) => number | null;

const ENERGY = 'energy.active.import.register';
const POWER = 'power.active.import';

/** Powers of ten to thousandths of a Wh, and to W. The empty unit is the default. */
const UNITS = new Map<string, Record<string, number>>([
  [ENERGY, { '': 3, wh: 3, kwh: 6 }],
  [POWER, { '': 0, w: 0, kw: 3 }],
]);

/** A sample from any other location is from the house's meter, or the car's. */
const OWN_LOCATIONS = ['outlet', 'cable'];

interface Sampled {
  measurand: string;
  phase: string;
  value: number;
}

const PHASES = ['l1', 'l2', 'l3'];

/** Picks the connector's own energy register and power out of a list of meter values. */
export function toReadings(meterValues: Fields[], readValue: SampleValue): PileReading[] {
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
      const units = UNITS.get(measurand);
      const isOwn = units && OWN_LOCATIONS.includes(word(sample, 'location') ?? 'outlet');
      if (!isOwn || word(sample, 'format') === 'signeddata') continue;

      const value = readValue(sample, units);
      const phase = word(sample, 'phase')?.replace(/-n$/, '') ?? 'total';
      if (value !== null && value >= 0) samples.push({ measurand, phase, value });
    }
  }

  const readings: PileReading[] = [];
  for (const [atMs, samples] of byTime) {
    const reading = { atMs, milliWh: totalOf(samples, ENERGY), powerW: totalOf(samples, POWER) };
    if (reading.milliWh !== null || reading.powerW !== null) readings.push(reading);
  }
  return readings;
}

function word(sample: Fields, name: string): string | undefined {
  return sample.text(name, 50)?.toLowerCase();
}

function totalOf(samples: Sampled[], measurand: string): number | null {
  const total = highest(samples, measurand, 'total');
  if (total !== null) return total;
  const phases = PHASES.flatMap((phase) => highest(samples, measurand, phase) ?? []);
  return phases.length ? phases.reduce((sum, value) => sum + value) : null;
}

/** With several values for one instant, the highest is kept, so that their order cannot matter. */
function highest(samples: Sampled[], measurand: string, phase: string): number | null {
  let value: number | null = null;
  for (const sample of samples) {
    if (sample.measurand === measurand && sample.phase === phase) value = Math.max(sample.value, value ?? 0);
  }
  return value;
}
