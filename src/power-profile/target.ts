import { clockOf, MINUTES_PER_DAY, minuteOf } from '../calendar/time-of-day';
import type { Window } from '../calendar/windows';

const SLOT_MINUTES = 15;

export interface Target {
  energyWh: number;
  /** What the car is expected to draw. */
  powerW: number;
  /** Equal ends mean a whole day. */
  pluggedInBy: string;
  readyBy: string;
  /** The days on which `readyBy` falls; 1 is Monday. */
  weekdays: number[];
}

/** Minutes count from the midnight before `readyBy`, so those of the evening before are negative. */
export interface Slot {
  fromMinute: number;
  toMinute: number;
  /** Per kWh, in any unit. */
  price: number;
}

export interface Placement {
  /** All of the stay, in order, each with the energy that is planned in it. */
  slots: (Slot & { energyWh: number })[];
  /** What does not fit before `readyBy`. */
  shortWh: number;
}

const ofDay = (minute: number): number => (minute + 2 * MINUTES_PER_DAY) % MINUTES_PER_DAY;

/** The stay, cut on the clock's quarter hours. */
function slotsOf(
  { pluggedInBy, readyBy }: Pick<Target, 'pluggedInBy' | 'readyBy'>,
  priceAt: (minuteOfDay: number) => number,
): Slot[] {
  const endMinute = minuteOf(readyBy);
  const slots: Slot[] = [];
  for (
    let fromMinute = endMinute - (ofDay(endMinute - minuteOf(pluggedInBy)) || MINUTES_PER_DAY);
    fromMinute < endMinute;
  ) {
    const toMinute = Math.min(endMinute, (Math.floor(fromMinute / SLOT_MINUTES) + 1) * SLOT_MINUTES);
    slots.push({ fromMinute, toMinute, price: priceAt(ofDay(fromMinute)) });
    fromMinute = toMinute;
  }
  return slots;
}

/** Fills slots in the given order. */
export function fill(
  slots: Slot[],
  order: Slot[],
  { energyWh, powerW }: Pick<Target, 'energyWh' | 'powerW'>,
): Placement {
  const planned = new Map<Slot, number>();
  let shortWh = energyWh;
  for (const slot of order) {
    planned.set(slot, Math.min(shortWh, Math.round((powerW * (slot.toMinute - slot.fromMinute)) / 60)));
    shortWh -= planned.get(slot) ?? 0;
  }
  return { slots: slots.map((slot) => ({ ...slot, energyWh: planned.get(slot) ?? 0 })), shortWh };
}

/**
 * Places the energy in the cheapest slots. Of equal ones it takes those beside cheaper hours, because a car that is
 * paused may not wake again. Failing that it takes the latest, which also serves a car that comes home late.
 */
export function placeTarget(target: Target, priceAt: (minuteOfDay: number) => number): Placement {
  const slots = slotsOf(target, priceAt);
  const gapToCheaper = (slot: Slot): number =>
    Math.min(
      MINUTES_PER_DAY,
      ...slots.flatMap(({ price, fromMinute }) => (price < slot.price ? Math.abs(fromMinute - slot.fromMinute) : [])),
    );
  const gaps = new Map(slots.map((slot) => [slot, gapToCheaper(slot)]));
  const order = slots.toSorted(
    (a, b) => a.price - b.price || (gaps.get(a) ?? 0) - (gaps.get(b) ?? 0) || b.fromMinute - a.fromMinute,
  );
  return fill(slots, order, target);
}

/** The hours of a placement, as they repeat on the target's days. */
export function windowsOf({ slots }: Placement, weekdays: number[]): Window[] {
  const runs: [from: number, to: number][] = [];
  for (const { fromMinute, toMinute } of slots.filter(({ energyWh }) => energyWh > 0)) {
    const last = runs.at(-1);
    if (last?.[1] === fromMinute) last[1] = toMinute;
    else runs.push([fromMinute, toMinute]);
  }
  const shifted = (days: number): number[] => weekdays.map((weekday) => ((weekday + days + 6) % 7) + 1).sort();
  return runs.map(([from, to]) => ({
    weekdays: shifted(Math.floor(from / MINUTES_PER_DAY)),
    from: clockOf(ofDay(from)),
    to: clockOf(ofDay(to)),
  }));
}

/** For a car that may have to queue: every hour that costs no more than those it would have had. */
export function withAllAsCheap({ slots, shortWh }: Placement): Placement {
  const dearest = Math.max(...slots.map(({ price, energyWh }) => (energyWh ? price : 0)));
  return {
    shortWh,
    slots: slots.map((slot) => ({ ...slot, energyWh: slot.price <= dearest ? Math.max(1, slot.energyWh) : 0 })),
  };
}
