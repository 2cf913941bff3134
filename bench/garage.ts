import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import type { Stay } from '../src/power-profile/supply/cars';
import { replay } from '../src/power-profile/supply/replay';
import { detail, figure, median, verdict } from './report';

// A month of real charges in apartment garages, on one single-phase supply. The file is the table of charging reports
// from Sørensen et al., Mendeley Data, DOI 10.17632/jbks2rcwyj.3.

const SUPPLY_AMPS = 125;
const MONTH = { fromMs: Date.UTC(2020, 0), toMs: Date.UTC(2020, 1) };

/** '21.12.2018 10:20', taken as UTC. */
const instantOf = (text: string): number => Date.parse(text.replace(/(\d\d)\.(\d\d)\.(\d{4}) (.*)/, '$3-$2-$1T$4Z'));

/** Each user counts as one pile. */
function staysByUser(file: string): Stay[][] {
  const rows: Record<string, string>[] = parse(readFileSync(file), { columns: true, delimiter: ';', bom: true });
  const users = new Map<string, Stay[]>();
  for (const { User_ID: user = '', Start_plugin: from = '', End_plugout: to = '', El_kWh: kwh = '' } of rows) {
    const stay = { fromMs: instantOf(from), toMs: instantOf(to), energyWh: Number(kwh.replace(',', '.')) * 1000 };
    if (stay.toMs > stay.fromMs) users.set(user, [...(users.get(user) ?? []), stay]);
  }
  return [...users.values()].filter((stays) =>
    stays.some(({ fromMs }) => fromMs >= MONTH.fromMs && fromMs < MONTH.toMs),
  );
}

export async function garage(): Promise<void> {
  const file = process.env.BENCH_CHARGES;
  if (!file) return detail('Left out: set BENCH_CHARGES to the file of charges that docs/speed.md names');
  const circuits = [{ id: 1, parentId: null, maxAmps: SUPPLY_AMPS, reserve: [], meter: undefined, caps: [] }];
  const piles = staysByUser(file).map((stays) => ({
    stays,
    circuitId: 1,
    phase: 0,
    phases: 1,
    maxAmps: 32,
    hours: undefined,
    isFixed: false,
  }));
  for (const knowsDepartures of [true, false]) {
    const running = replay({ ...MONTH, circuits, piles, knowsDepartures, offsetMs: 0 });
    let step = running.next();
    while (!step.done) step = running.next();
    const { charges, wantedWh, deliveredWh, peakAmps, writesPerCharge, allWrites } = step.value;
    const percent = (100 * deliveredWh) / wantedWh;
    verdict(`per cent of the energy delivered, departures ${knowsDepartures ? 'known' : 'guessed'}`, percent, {
      atLeast: knowsDepartures ? 97 : 92.5,
    });
    detail(
      `${percent.toFixed(1)}% of ${figure(wantedWh / 1000)} kWh in ${figure(charges)} charges on ${piles.length} piles, with a peak of ${peakAmps} A`,
    );
    verdict('profile writes per charge, median', median(writesPerCharge), { atMost: 12 });
    detail(`with the writes to idle piles, ${figure(allWrites / charges)} a charge on average`);
  }
}
