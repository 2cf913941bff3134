import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../calendar/business-time';
import { stepAt } from '../profile';
import { NO_MEMORY } from './cars';
import { meterAfter } from './circuits';
import { holds, mayHaveForgotten, mayHold, NOTHING_HELD, TURNS_START_MS } from './limits';
import { planSite } from './planner';

const START_MS = Date.parse('2026-03-02T18:00:00+08:00');
const OFFSET_MS = 8 * HOUR_MS;
const NIGHTS = {
  startMs: Date.parse('2026-02-01T00:00:00+08:00'),
  repeats: 'daily',
  steps: [
    { afterSeconds: 0, limitW: null },
    { afterSeconds: 7 * 3600, limitW: 0 },
    { afterSeconds: 23 * 3600, limitW: null },
  ],
};

/** What a device allows by its own clock. It is written apart from the planner's arithmetic, to check that. */
function deviceAmps({ device: { fallback, lease, skewMs }, maxAmps }, trueMs) {
  const atMs = trueMs + skewMs;
  if (lease && atMs < lease.restUntilMs) return atMs < lease.untilMs ? lease.amps : 0;
  if (!fallback) return maxAmps;
  const intoDayMs = (atMs - TURNS_START_MS) % DAY_MS;
  return fallback.find(([fromMs, toMs]) => fromMs <= intoDayMs && intoDayMs < toMs)?.[2] ?? 0;
}

/** The first circuit feeds the others. */
function garage(limits, wirings, nowMs = START_MS) {
  const circuits = limits.map(({ maxAmps, eveningAmps = 0 }, index) => ({
    id: index + 1,
    parentId: index ? 1 : null,
    maxAmps,
    reserve: Array.from({ length: 24 }, (_, hour) => (hour >= 17 && hour < 22 ? eveningAmps : 0)),
    caps: [],
  }));
  const piles = wirings.map(({ circuit = 0, phase = 0, maxAmps = 32, guns = 1, skewMs = 0 }, id) => ({
    ...{ id, phase, maxAmps, guns, phases: 1, circuitId: (circuit % circuits.length) + 1 },
    ...{ holding: NOTHING_HELD, memory: NO_MEMORY, isOnline: true, device: { skewMs, inbox: [] } },
  }));
  let charges = 0;
  const site = {
    circuits,
    piles,
    nowMs,
    plan() {
      const given = piles.map((pile) => ({
        ...pile,
        reach: pile.isOnline ? (pile.sent ? 'busy' : 'ready') : 'away',
        holding: pile.sent ? mayHold(pile.holding, pile.sent) : pile.holding,
      }));
      const decisions = planSite({ circuits, piles: given, nowMs: site.nowMs, offsetMs: OFFSET_MS });
      for (const { id, write, memory, holding, ...said } of decisions) {
        Object.assign(piles[id], { memory, said }, !piles[id].sent && { holding, sent: write });
        if (write) piles[id].device.inbox.push(write);
      }
    },
    /** The device takes its oldest write. The server hears of it only if it is still waiting for that one. */
    deliver(pile, answer = 'accepted') {
      const write = pile.device.inbox.shift();
      if (write && answer !== 'refused') Object.assign(pile.device, write);
      if (!write || write !== pile.sent || answer === 'unheard') return;
      Object.assign(pile, { sent: undefined }, answer === 'accepted' && { holding: holds(pile.holding, write) });
    },
    giveUp(pile) {
      if (pile.sent) Object.assign(pile, { holding: mayHold(pile.holding, pile.sent), sent: undefined });
    },
    settle() {
      for (let round = 0; round < 8; round++) {
        site.plan();
        for (const pile of piles) while (pile.isOnline && pile.device.inbox.length) site.deliver(pile);
      }
    },
    plugIn(pile, more) {
      pile.charge = {
        id: ++charges,
        startedAtMs: site.nowMs,
        energyWh: 0,
        powerW: null,
        readAtMs: 0,
        past: [],
        ...more,
      };
    },
    amps: () => piles.map((pile) => (pile.charge ? deviceAmps(pile, site.nowMs) : 0)),
    /** The first overload that could come if nothing were ever sent again, and every pile had a car. */
    overload() {
      for (let atMs = site.nowMs; atMs < site.nowMs + 30 * HOUR_MS; atMs += 150_000) {
        const amps = piles.map((pile) => deviceAmps(pile, atMs) * pile.guns);
        const hour = Math.floor((atMs + OFFSET_MS) / HOUR_MS) % 24;
        for (const { id, maxAmps, reserve } of circuits)
          for (const phase of [0, 1, 2]) {
            const isOn = (pile) => (id === 1 || pile.circuitId === id) && (pile.phase ?? phase) === phase;
            const load = piles.reduce((sum, pile) => sum + (isOn(pile) ? amps[pile.id] : 0), reserve[hour]);
            if (load > maxAmps) return `${load} A on ${id}/${phase} at ${new Date(atMs).toISOString()}: ${amps}`;
          }
      }
      return undefined;
    },
  };
  site.settle();
  return site;
}

const EVENTS = {
  carComesOrGoes: (site, pile) => (pile.charge ? Object.assign(pile, { charge: undefined }) : site.plugIn(pile)),
  carWithPlanComes: (site, pile, n) =>
    site.plugIn(pile, { goal: { energyWh: 30_000, readyAtMs: site.nowMs + n * 3 * MINUTE_MS } }),
  carDraws: (site, pile, n) =>
    pile.charge &&
    Object.assign(pile.charge, { readAtMs: site.nowMs, powerW: Math.min(deviceAmps(pile, site.nowMs), n % 40) * 220 }),
  chargeNow: (_, pile) => pile.charge && Object.assign(pile.charge, { isFreed: true }),
  scheduleChanges: (_, pile) => Object.assign(pile, { hours: pile.hours ? undefined : NIGHTS }),
  accepts: (site, pile) => site.deliver(pile),
  refuses: (site, pile) => site.deliver(pile, 'refused'),
  answerIsLost: (site, pile) => site.deliver(pile, 'unheard'),
  answersTooLate: (site, pile) => site.giveUp(pile),
  othersAccept: (site, pile) => site.piles.map((other) => other !== pile && site.deliver(other)),
  allSettle: (site) => site.settle(),
  dropsOrReturns(site, pile) {
    site.giveUp(pile);
    Object.assign(pile, { isOnline: !pile.isOnline }).device.inbox.length = 0;
  },
  reboots(site, pile) {
    site.giveUp(pile);
    Object.assign(pile, { holding: mayHaveForgotten(pile.holding) }).device.inbox.length = 0;
  },
  clockDrifts: (_, pile, n) => Object.assign(pile.device, { skewMs: ((n % 11) - 5) * MINUTE_MS }),
  capComes: (site, pile, n) =>
    site.circuits[pile.circuitId - 1].caps.push({
      fromMs: site.nowMs + n * MINUTE_MS,
      toMs: site.nowMs + 5 * HOUR_MS,
      amps: n % 50,
    }),
  minutesPass: (site, _, n) => Object.assign(site, { nowMs: site.nowMs + n * 5000 }),
  serverIsKilledFor(site, _, n) {
    for (const pile of site.piles) site.giveUp(pile);
    site.nowMs += n * 2 * MINUTE_MS;
  },
};

test('no phase at any level can be overloaded, whatever piles do and whenever the server dies', () => {
  const limit = fc.record({ maxAmps: fc.integer({ min: 25, max: 100 }), eveningAmps: fc.nat(20) });
  const wiring = fc.record({
    circuit: fc.nat(2),
    phase: fc.constantFrom(0, 0, 0, 1, 2, null),
    maxAmps: fc.constantFrom(16, 32, 32),
    guns: fc.constantFrom(1, 1, 1, 1, 2),
    skewMs: fc.constantFrom(0, -5 * MINUTE_MS, 5 * MINUTE_MS),
  });
  const names = [...Object.keys(EVENTS), ...Array(3).fill(['carComesOrGoes', 'othersAccept', 'minutesPass']).flat()];
  const event = fc.tuple(fc.constantFrom(...names), fc.nat(100), fc.nat(240));
  const many = (item, maxLength) => fc.array(item, { minLength: 1, maxLength, size: 'max' });
  const property = fc.property(
    many(limit, 3),
    many(wiring, 14),
    many(event, 120),
    fc.nat(1440),
    (limits, wirings, events, minute) => {
      const site = garage(limits, wirings, START_MS + minute * MINUTE_MS);
      for (const [name, pile, n] of events) {
        EVENTS[name](site, site.piles[pile % wirings.length], n);
        expect(site.overload()).toBeUndefined();
        site.plan();
      }
    },
  );
  fc.assert(property, { seed: 20, numRuns: 80 });
}, 180_000);

const tenOn63 = () => garage([{ maxAmps: 63 }], Array(10).fill({}));

test('a car that would miss its time goes first, and the next gets its room when it leaves', () => {
  const site = tenOn63();
  for (const [id, hours] of [12, 5, 10, 6].entries())
    site.plugIn(site.piles[id], { goal: { energyWh: 30_000, readyAtMs: START_MS + hours * HOUR_MS } });
  site.settle();
  expect(site.amps().slice(0, 4)).toEqual([0, 32, 0, 31]);
  expect(site.piles.slice(0, 4).map(({ said }) => said.place)).toEqual([2, null, 1, null]);
  site.piles[1].charge = undefined;
  site.settle();
  expect(
    site
      .amps()
      .slice(0, 4)
      .map((amps) => amps > 30),
  ).toEqual([false, false, true, true]);
});

test('a car that takes less than its share gives the rest back', () => {
  const site = garage([{ maxAmps: 40 }], [{}, {}]);
  for (const pile of site.piles) site.plugIn(pile);
  site.settle();
  expect(site.amps()).toEqual([32, 8]);
  site.nowMs += 5 * MINUTE_MS;
  Object.assign(site.piles[0].charge, { powerW: 2200, readAtMs: site.nowMs });
  site.settle();
  expect(site.amps()).toEqual([13, 27]);
});

test('a schedule holds its car until it opens, or until "charge now"', () => {
  const site = tenOn63();
  site.piles[0].hours = NIGHTS;
  site.plugIn(site.piles[0]);
  site.settle();
  expect([site.amps()[0], site.piles[0].said.state]).toEqual([0, 'held']);
  site.piles[0].charge.isFreed = true;
  site.settle();
  expect(site.amps()[0]).toBe(32);
});

test('a cap, and a fresh meter, change the room while they last', () => {
  const site = garage([{ maxAmps: 63, eveningAmps: 30 }], [{}, {}]);
  const totalAfter = (minutes) => {
    site.nowMs += minutes * MINUTE_MS;
    site.settle();
    return site.amps()[0] + site.amps()[1];
  };
  for (const pile of site.piles) site.plugIn(pile);
  expect(totalAfter(0)).toBe(32);
  site.circuits[0].meter = { amps: [3, 0, 0], atMs: site.nowMs };
  expect(totalAfter(0)).toBe(60);
  expect(totalAfter(6)).toBeLessThanOrEqual(33);
  site.circuits[0].caps = [{ fromMs: site.nowMs, toMs: site.nowMs + HOUR_MS, amps: 10 }];
  expect(totalAfter(0)).toBe(10);
  expect(totalAfter(61)).toBe(32);
});

test('nobody starves: with room for one car, each of five has had a turn by the morning', () => {
  const site = garage([{ maxAmps: 32 }], Array(5).fill({}));
  for (const pile of site.piles) site.plugIn(pile);
  for (; site.nowMs < START_MS + 13 * HOUR_MS; site.nowMs += 5 * MINUTE_MS) {
    site.settle();
    for (const [id, amps] of site.amps().entries()) site.piles[id].charge.energyWh += (amps * 220) / 12;
  }
  const energies = site.piles.map(({ charge }) => charge.energyWh);
  expect(Math.min(...energies)).toBeGreaterThan(7000);
  expect(energies.reduce((sum, each) => sum + each)).toBeGreaterThan(0.95 * 13 * 32 * 220);
});

function reads(site, pile, minutes, amps) {
  site.nowMs += minutes * MINUTE_MS;
  Object.assign(pile.charge, { powerW: amps * 220, readAtMs: site.nowMs });
  site.settle();
  return pile.memory.isUnruly;
}

test('a pile that ignores its limit is found out, however often that limit changes', () => {
  const site = garage([{ maxAmps: 40 }], [{}]);
  site.plugIn(site.piles[0]);
  site.settle();
  const verdicts = [20, 28, 22, 30, 20, 28, 22, 30].map((other) => {
    site.circuits[0].meter = { amps: [other, 0, 0], atMs: site.nowMs };
    return reads(site, site.piles[0], 0.5, 32);
  });
  expect(verdicts.slice(-4)).toEqual([true, true, true, true]);
});

test('a mean over a quarter of an hour in which the limit fell is no offence', () => {
  const site = garage([{ maxAmps: 32 }], [{}]);
  const [pile] = site.piles;
  site.plugIn(pile);
  site.settle();
  for (const _ of [1, 2]) reads(site, pile, 15, 32);
  site.nowMs += 7 * MINUTE_MS;
  site.circuits[0].caps = [{ fromMs: 0, toMs: site.nowMs + 2 * HOUR_MS, amps: 6 }];
  site.settle();
  expect([reads(site, pile, 8, 18), reads(site, pile, 15, 6), reads(site, pile, 15, 18)]).toEqual([false, false, true]);
});

test('a meter that wanders changes the limit only at a new peak', () => {
  const site = garage([{ maxAmps: 40 }], [{}]);
  site.plugIn(site.piles[0]);
  const limits = [23, 18, 22, 19, 23, 18, 25, 18].map((other) => {
    site.nowMs += MINUTE_MS;
    site.circuits[0].meter = meterAfter(site.circuits[0].meter, [other, 0, 0], site.nowMs);
    site.settle();
    return site.amps()[0];
  });
  expect(limits).toEqual([17, 17, 17, 17, 17, 17, 15, 15]);
});

test('an estimate counts a cap only while it lasts', () => {
  const site = garage([{ maxAmps: 32 }], [{}]);
  site.circuits[0].caps = [{ fromMs: 0, toMs: START_MS + HOUR_MS, amps: 0 }];
  site.plugIn(site.piles[0], { goal: { energyWh: 14_000, readyAtMs: START_MS + 9 * HOUR_MS } });
  site.settle();
  expect(site.piles[0].said.readyAtMs).toBe(START_MS + 3 * HOUR_MS);
});

test.for([
  ['a plan that was held back goes on after its hours', true, 32],
  ['a car with no plan is promised no time after its hours', false, 0],
])('%s', ([, hasGoal, ampsAfter]) => {
  const site = garage([{ maxAmps: 32 }], [{}]);
  const [pile] = site.piles;
  pile.hours = NIGHTS;
  const closesMs = stepAt(NIGHTS, START_MS + 11 * HOUR_MS).untilMs;
  site.nowMs = closesMs - HOUR_MS;
  site.circuits[0].caps = [{ fromMs: 0, toMs: closesMs, amps: 0 }];
  site.plugIn(pile, hasGoal ? { goal: { energyWh: 7000, readyAtMs: closesMs } } : {});
  site.settle();
  expect(pile.said).toMatchObject({ state: 'queued', readyAtMs: hasGoal ? closesMs + HOUR_MS : null });
  site.nowMs = closesMs + MINUTE_MS;
  site.settle();
  expect(site.amps()).toEqual([ampsAfter]);
});
