export type MeterFault =
  'stopReadingUnusable' | 'startReadingUnusable' | 'readingsDropped' | 'energyUnknown' | keyof MeterFigures;

/** The figures behind each fault that has some. An operator needs them to decide what to bill. */
export interface MeterFigures {
  energyImpossible?: Pace;
  aboveRating?: Pace;
  meterRestarted?: { fromWh: number; toWh: number; energyWh: number };
  moreEnergyShown?: { shownWh: number; energyWh: number };
  readingsUnusable?: { count: number; firstWh: number; lastWh: number; startWh: number };
  powerContradicts?: { energyWh: number; impliedWh: number };
}

export interface Pace {
  energyWh: number;
  durationMs: number;
  ratedW: number;
}

export function wholeWh(milliWh: number): number {
  return Math.round(milliWh / 1000);
}
