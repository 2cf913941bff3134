import type { Generated } from 'kysely';
import type { ConnectorStatus, Protocol } from '../../../contract/piles/piles';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit, Editable, JsonText } from '../../platform/db/columns';

/** From this instant until the pile's next such row. A pile's first row also covers all earlier time. */
interface Dated {
  id: Generated<number>;
  pileId: number;
  fromMs: number;
}

interface PileTables {
  piles: Editable & {
    code: string;
    name: string | null;
    protocol: Protocol;
    ratedW: number;
    keyHash: string | null;
    /** Hashes of new keys that the pile was sent and has not confirmed. */
    offeredKeys: JsonText | null;
    /** The present owner and tariff, for lists. Orders go by `ownerships` and `pileTariffs`. */
    ownerId: number | null;
    tariffId: number | null;
    departmentId: number | null;
    clientId: number | null;
    regionCode: string | null;
    address: string | null;
    installedOn: string | null;
    plugAndCharge: Generated<Bit>;
    clockIsUtc: Generated<Bit>;
    vendor: string | null;
    model: string | null;
    serialNumber: string | null;
    firmware: string | null;
    iccid: string | null;
    /** The last days of its SIM's contract, and of its meter's verification. */
    simExpiresOn: string | null;
    meterExpiresOn: string | null;
    /** The live connection, or null while offline. An old socket that closes late cannot clear a newer one's. */
    linkId: string | null;
    /** The most pressing status of its connectors. */
    status: Generated<ConnectorStatus>;
    lastSeenAtMs: number | null;
    retiredAtMs: number | null;
  };
  ownerships: Dated & {
    ownerId: number | null;
    isRetirement: Generated<Bit>;
    /** The meter when the last holder gave it up. */
    closingWh: number | null;
    reason: string | null;
    createdBy: string | null;
    /** For an owner who got the pile by an installation: its acceptance. Their charges before it were trials. */
    trialUntilMs: number | null;
  };
  /** A transfer or retirement that was given another date, or undone. */
  handoverCorrections: {
    id: Generated<number>;
    pileId: number;
    sellerId: number | null;
    buyerId: number | null;
    isRetirement: Bit;
    wasFromMs: number;
    /** Null when it was undone. */
    fromMs: number | null;
    reason: string;
    createdBy: string;
    atMs: number;
  };
  /** A pile's present device booted with another firmware than `before`. */
  firmwareChanges: { id: Generated<number>; pileId: number; before: string | null; atMs: number };
  pileTariffs: Dated & { tariffId: number | null };
  connectors: { pileId: number; number: number; status: ConnectorStatus; fault: string | null; reportedAtMs: number };
  /** Where a pile has stood. `ownerId` is whose address it was, and `closingWh` the meter on leaving the last site. */
  pileSites: Dated & {
    workOrderId: number | null;
    ownerId: number | null;
    regionCode: string | null;
    address: string | null;
    closingWh: number | null;
  };
  pileSwaps: Dated & {
    workOrderId: number | null;
    oldCode: string;
    oldSerialNumber: string | null;
    newCode: string;
    newSerialNumber: string | null;
    /** Null when the old meter could not be read. */
    closingWh: number | null;
    openingWh: number;
    createdBy: string;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends PileTables {}
}

export const pileTopics: TopicsOf<PileTables> = {
  piles: 'pile',
  ownerships: 'pile',
  handoverCorrections: 'pileTimeline',
  firmwareChanges: null,
  pileTariffs: 'pile',
  connectors: 'pile',
  pileSites: 'pileTimeline',
  pileSwaps: 'pileTimeline',
};
