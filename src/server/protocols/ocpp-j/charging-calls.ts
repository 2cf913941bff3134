import type { CommandOutcome, DeviceTraits, RunningCharge, TypedTag } from '../port';
import type { RatePeriod, RateRules } from './charging-rates';
import type { Peer } from './dialect';

/** A charging profile, in the terms that the OCPP versions share. */
export interface Profile {
  id: number;
  stackLevel: number;
  purpose: 'TxDefaultProfile' | 'TxProfile';
  kind: 'Recurring' | 'Absolute' | 'Relative';
  recurrency?: 'Daily' | 'Weekly';
  validTo?: string;
  schedule: {
    chargingRateUnit: RateRules['unit'];
    chargingSchedulePeriod: RatePeriod[];
    startSchedule?: string;
    duration?: number;
  };
  /** The charge that it frees. */
  charge?: RunningCharge | undefined;
}

export interface StartCall {
  connector: number | undefined;
  /** The remote start's own tag. */
  tag: string;
  /** To be named in place of that tag. */
  card?: TypedTag;
  profile: Profile | undefined;
}

/** How one OCPP version words the calls that steer charging. Which are made, and in what order, is shared. */
export interface ChargingCalls {
  maxTagLength: number;
  start(pile: Peer, call: StartCall): Promise<CommandOutcome>;
  stop(pile: Peer, charge: RunningCharge): Promise<CommandOutcome>;
  /** The pile's own words for its units and its most periods. Each is empty when it does not say. */
  rateSettings(pile: Peer): Promise<{ units: string; maxPeriods: string }>;
  canSwitchPhases(pile: Peer): Promise<boolean>;
  /** Connector 0 is the pile as a whole. */
  setProfile(pile: Peer, connector: number, profile: Profile): Promise<CommandOutcome>;
  clearProfile(pile: Peer, which: { id: number } | ProfileCriteria): Promise<CommandOutcome>;
}

export interface ProfileCriteria {
  chargingProfilePurpose: Profile['purpose'];
  stackLevel?: number;
  connector?: number | undefined;
}

/** A connected pile, with all that it takes to steer its charging. */
export interface Charger {
  pile: Peer;
  calls: ChargingCalls;
  traits: DeviceTraits;
}
