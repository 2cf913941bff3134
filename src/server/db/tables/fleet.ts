import type { Generated } from 'kysely';
import type { CommandAction, CommandStatus } from '../../../contract/commands/commands';
import type { PileMessage } from '../../../contract/connections/connections';
import type { ConnectorStatus, Protocol } from '../../../contract/piles/piles';
import type { Bit, Editable, JsonText } from './columns';

/** From this instant until the pile's next such row. A pile's first row also covers all earlier time. */
interface Dated {
  id: Generated<number>;
  pileId: number;
  fromMs: number;
}

export interface FleetTables {
  owners: Editable & {
    name: string;
    phone: string;
    note: string | null;
    departmentId: number | null;
    /** Set once their identity has been erased. The phone is then empty. */
    erasedAtMs: number | null;
  };
  cars: Editable & {
    ownerId: number;
    vin: string;
    plate: string | null;
    model: string | null;
    skipVinCheck: Generated<Bit>;
  };
  cards: Editable & {
    /** In upper case. */
    tag: string;
    ownerId: number;
    carId: number | null;
    label: string | null;
    blockedAtMs: number | null;
    validUntil: string | null;
  };
  tariffs: Editable & { name: string; note: string | null; isDefault: Generated<Bit> };
  /** Never changed once in force. A tariff's first version also covers all earlier time. */
  tariffVersions: {
    id: Generated<number>;
    tariffId: number;
    fromMs: number;
    rates: JsonText;
    createdBy: string | null;
  };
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
    regionCode: string | null;
    address: string | null;
    installedOn: string | null;
    plugAndCharge: Generated<Bit>;
    clockIsUtc: Generated<Bit>;
    vendor: string | null;
    model: string | null;
    serialNumber: string | null;
    firmware: string | null;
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
  };
  pileTariffs: Dated & { tariffId: number | null };
  connectors: { pileId: number; number: number; status: ConnectorStatus; fault: string | null; reportedAtMs: number };
  commands: {
    id: Generated<number>;
    pileId: number;
    action: CommandAction;
    /** The rest of the request. */
    parameters: Generated<JsonText>;
    connector: number | null;
    /** What a start hands to the pile in place of a card. */
    tag: string | null;
    orderId: number | null;
    status: CommandStatus;
    /** The node that sent it, or 0. */
    sentBy: Generated<number>;
    /** The pile's own words. */
    detail: string | null;
    /** Our words, in both languages. */
    problem: JsonText | null;
    result: JsonText | null;
    createdBy: string;
    createdAtMs: number;
    expiresAtMs: number;
  };
  pileMessages: {
    id: Generated<number>;
    pileId: number;
    atMs: number;
    direction: PileMessage['direction'];
    action: string;
    request: string | null;
    reply: string | null;
    /** A list of texts in both languages, or null when there were none. */
    deviations: JsonText | null;
  };
}
