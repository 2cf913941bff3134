import { areaList } from '@vant/area-data';
import { HOUR_MS } from '../../calendar/business-time';
import { vinCheckDigit } from '../../contract/kernel/formats';
import type { Protocol } from '../../contract/piles/piles';
import type { Fault, Nameplate } from '../../simulator/uplink';
import { type Dice, diceFor } from './dice';
import { CENTRES, type City } from './places';

/**
 * `evening` charges on coming home; `timer` comes home too, but lets the car wait for cheap hours;
 * `late` goes down to plug in at bedtime; `shift` drives for a living, and charges between shifts.
 */
type Habit = 'evening' | 'timer' | 'late' | 'shift';

/** An invented owner with a car and a pile. */
export interface Household {
  installer: string;
  city: City;
  owner: { name: string; phone: string };
  car: { vin: string; plate: string; model: string };
  batteryWh: number;
  /** The most power that the car takes. */
  carW: number;
  /** The owner's card. An owner with none starts a charge by plugging in. */
  tag: string | undefined;
  code: string;
  protocol: Protocol;
  ratedW: number;
  nameplate: Required<Nameplate>;
  regionCode: string;
  address: string;
  /** Its place in the garage, from 1, if it is there. */
  bay?: number;
  installedDaysAgo: number;
  habit: Habit;
  /** The usual hour of plugging in, and the fraction of days with a charge. */
  hour: number;
  frequency: number;
  /** What is wrong with the pile, and how many hours before the demo was made it went wrong. */
  trouble: { kind: 'offline' | Fault; hoursAgo: number } | undefined;
}

const URBAN_DISTRICTS = Object.entries(areaList.county_list).flatMap(([code, name]) =>
  name.endsWith('区') ? code : [],
);

const SURNAMES = [...'王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐韩冯邓曹彭', '欧阳'];
const GIVEN_NAMES = [...'子文思雨明嘉晓一若安宇欣志海清远涵宁博雅晨悦航琳'];
const STREETS = ['云杉路', '望湖大道', '青禾街', '星桥路', '听涛路', '栖霞街', '映月路', '长汀大道'];
const ESTATES = ['澜庭花园', '晴川雅苑', '梧桐里', '溪语华府', '锦程家园', '翠屏公馆', '南麓新城', '海棠湾'];

const CARS = [
  { model: '云驰 C3', batteryWh: 42_000, carW: 6600 },
  { model: '云驰 S5', batteryWh: 61_000, carW: 7000 },
  { model: '岚序 L7', batteryWh: 78_000, carW: 11_000 },
  { model: '岚序 X9', batteryWh: 100_000, carW: 21_000 },
  { model: '青鸾 E6', batteryWh: 55_000, carW: 6800 },
];

const WALL_BOX = { vendor: 'Lumivolt', model: 'Nest 7', ratedW: 7000 };
const PILES = [
  WALL_BOX,
  WALL_BOX,
  WALL_BOX,
  { vendor: 'Qingyuan', model: 'QY-AC7', ratedW: 7000 },
  { vendor: 'Qingyuan', model: 'QY-AC7S', ratedW: 7000 },
  { vendor: 'Lumivolt', model: 'Nest 11', ratedW: 11_000 },
  { vendor: 'Ampora', model: 'Villa 21', ratedW: 21_000 },
];

/** Households take these in turn, so that every city has each habit. */
const HABITS: Habit[] = ['timer', 'evening', 'shift', 'timer', 'late', 'evening', 'timer', 'shift', 'evening'];

/** By the household's place in the list. */
const FAULTS: Record<number, Fault> = { 12: 'leakage', 88: 'overheating', 131: 'leakage' };
/** Households take these in turn. */
const PROTOCOLS: Protocol[] = ['ocpp1.6', 'ocpp2.0.1', 'ocpp1.6', 'ykc', 'ocpp1.6'];
const OFFLINE_EVERY = 17;

function routineOf(dice: Dice, index: number): Pick<Household, 'habit' | 'hour' | 'frequency'> {
  const habit = HABITS[index % HABITS.length] as Habit;
  // Shift drivers are spread evenly over the hours that the others leave quiet, so that there is always a charge to watch.
  if (habit === 'shift') return { habit, hour: 1.5 + ((index * 0.618) % 1) * 15, frequency: 0.95 };
  const hour = habit === 'late' ? dice.between(22.5, 24.5) : dice.between(18, 21);
  return { habit, hour, frequency: dice.between(0.12, 0.3) };
}

/** All of this city's piles dropped together, some hours before the demo was made. */
export const OUTAGE = { cityCode: '4401', hoursAgo: 3 };

function troubleOf(dice: Dice, index: number, city: City): Household['trouble'] {
  if (city.code === OUTAGE.cityCode) return { kind: 'offline', hoursAgo: OUTAGE.hoursAgo };
  const fault = FAULTS[index];
  if (fault) return { kind: fault, hoursAgo: dice.between(1, 20) };
  return index % OFFLINE_EVERY === 6 ? { kind: 'offline', hoursAgo: dice.between(2, 200) } : undefined;
}

function householdOf(installer: string, city: City, number: number, index: number): Household {
  const code = `${city.initials}${String(number).padStart(4, '0')}`;
  const dice = diceFor(code);
  const serial = String(index + 1).padStart(4, '0');
  const routine = routineOf(dice, index);
  const { model, ...battery } = dice.pick(CARS);
  const { ratedW, ...device } = routine.habit === 'shift' ? WALL_BOX : dice.pick(PILES);
  const vin = `LZZDEM0A0S${dice.digits(3)}${serial}`;
  const districts = URBAN_DISTRICTS.filter((district) => district.startsWith(city.code));
  const givenName = dice.pick(GIVEN_NAMES) + (dice.chance(0.75) ? dice.pick(GIVEN_NAMES) : '');
  const protocol = PROTOCOLS[index % PROTOCOLS.length] as Protocol;
  const street = `${dice.pick(STREETS)}${dice.whole(1, 399)}号`;

  return {
    installer,
    city,
    owner: { name: dice.pick(SURNAMES) + givenName, phone: `${dice.pick([135, 139, 158, 186, 189])}0000${serial}` },
    car: {
      vin: `${vin.slice(0, 8)}${vinCheckDigit(vin)}${vin.slice(9)}`,
      plate: `${city.plate}D${dice.digits(2)}${serial.slice(1)}`,
      model,
    },
    ...battery,
    tag: dice.chance(0.7) ? `04${dice.digits(4)}${serial}` : undefined,
    code: protocol === 'ykc' ? `${city.code}${String(number).padStart(10, '0')}` : code,
    protocol,
    ratedW,
    nameplate: { ...device, serialNumber: `SN${dice.digits(6)}${serial}`, firmware: dice.pick(['2.4.1', '2.5.0']) },
    regionCode: dice.pick(districts.slice(0, 8)),
    address: `${street}${dice.pick(ESTATES)} B${dice.whole(1, 2)}-${dice.digits(3)} 车位`,
    installedDaysAgo: dice.whole(12, routine.habit === 'shift' ? 200 : 540),
    ...routine,
    trouble: troubleOf(dice, index, city),
  };
}

/** An estate whose piles share one supply. */
export const GARAGE = { name: '江畔云庭', address: '临江大道66号江畔云庭', piles: 40 };

/** The households are the same on every run. Those of the garage come last. */
export function inventHouseholds(): Household[] {
  const households: Household[] = [];
  for (const [installer, cities] of Object.values(CENTRES).flatMap((installers) => Object.entries(installers))) {
    for (const city of cities) {
      for (let number = 1; number <= city.piles; number++) {
        households.push(householdOf(installer, city, number, households.length));
      }
    }
  }
  const { installer, city, regionCode } = households[0] as Household;
  for (let bay = 1; bay <= GARAGE.piles; bay++) {
    const household = householdOf(installer, city, 100 + bay, households.length);
    const { ratedW, ...device } = WALL_BOX;
    households.push({
      ...household,
      bay,
      ratedW,
      regionCode,
      code: `${city.initials}0${100 + bay}`,
      protocol: bay % 4 ? 'ocpp1.6' : 'ocpp2.0.1',
      nameplate: { ...household.nameplate, ...device },
      address: `${GARAGE.address} B${bay <= GARAGE.piles / 2 ? 1 : 2}-${100 + bay} 车位`,
      installedDaysAgo: 20 + (bay % 10),
      frequency: Math.max(0.6, household.frequency),
      trouble: undefined,
    });
  }
  return households;
}

/** When a pile last worked: now, unless it is offline or faulted. */
export function lastWorkingMs({ trouble }: Household, nowMs: number): number {
  return nowMs - Math.round((trouble?.hoursAgo ?? 0) * HOUR_MS);
}
