import type { FaultKind } from '../../contract/alarms/faults';
import type { ConnectionRefusal, FileTransferKind, FileTransferStage } from '../../contract/commands/maintenance';
import type { MaintenanceRequest } from '../../contract/commands/maintenance-requests';
import type { Workaround } from '../../contract/commands/workarounds';
import type { PileMessage } from '../../contract/connections/connections';
import type { Text } from '../../contract/kernel/text';
import type { ConnectorStatus, Protocol } from '../../contract/piles/piles';
import type { PowerProfile } from '../../power-profile/profile';
import type { Limit } from '../../power-profile/supply/limits';
import type { BandSplit } from '../../pricing/band-split';
import type { PriceTable } from '../../pricing/four-bands';

export { isOutage } from '../platform/db/outage';

/**
 * All that a protocol knows of the business. A protocol translates its wire into these terms:
 * instants in epoch ms, meter values in thousandths of a Wh, and null for what the pile did not say.
 * Every promise here resolves only once the message is on disk, so the protocol may then confirm it.
 */
export interface PileGate {
  find(code: string): Promise<RegisteredPile | undefined>;
  /** Marks the pile online, and closes its earlier link if it has one. */
  attach(pile: RegisteredPile, link: PileLink): Promise<PilePort>;
  /** Lists a pile that was refused because its code is not registered. */
  turnAway(attempt: UnknownPileAttempt): void;
  /** Notes on a registered pile why a connection in its name was refused. */
  noteRefusal(refusal: RefusedConnection): void;
}

export interface UnknownPileAttempt {
  code: string;
  protocol: Protocol | null;
  address: string;
  key?: Uint8Array | undefined;
}

export interface RefusedConnection {
  pileId: number;
  why: ConnectionRefusal;
  address: string;
}

export interface RegisteredPile {
  id: number;
  code: string;
  protocol: Protocol;
  ratedW: number;
  hasKey(key: Uint8Array): boolean;
}

/** What the business may ask of a connected pile. */
export interface PileLink {
  send(command: PileCommand, traits: DeviceTraits): Promise<CommandOutcome>;
  close(): void;
}

/** What is known of the device that a command goes to. */
export interface DeviceTraits {
  /** The forms that worked before. The protocol edits this set as it learns, and it is stored with the outcome. */
  workarounds: Set<Workaround>;
  hasOneConnector: boolean;
}

/** A protocol is sent only the commands of the capabilities that `canDo` gives it. */
export type PileCommand = SwitchCommand | ScheduleCommand | MaintenanceCommand;

type SwitchCommand =
  | ({ action: 'start' } & RemoteStart)
  /** `hasEnded` says that the pile has reported the end of this charge since the stop was asked for. */
  | ({ action: 'stop'; askedAtMs: number; hasEnded: boolean } & RunningCharge);

export interface RemoteStart {
  connector: number;
  /** Good for this one charge. */
  tag: string;
  /** The owner's valid cards, likeliest first, for a pile that starts only for a tag that it knows. */
  ownerCards: OfflineCard[];
}

export interface TypedTag {
  tag: string;
  /** As this device has reported it, where its protocol has types. */
  type: string;
}

export interface RunningCharge {
  connector: number;
  orderId: number;
  /** The pile's own name for it, where the pile names its charges. */
  pileRef: string | null;
}

type Asked<Name> = Extract<MaintenanceRequest, { action: Name }>;

export type MaintenanceCommand =
  | Exclude<
      MaintenanceRequest,
      Asked<'reset' | 'unlock' | 'sendCards' | 'rotateKey' | 'getDiagnostics' | 'updateFirmware'>
    >
  | (Asked<'reset'> & { isCharging: boolean })
  | { action: 'unlock'; connector: number }
  /** Its result is the number of cards that the pile took. */
  | { action: 'sendCards'; cards: OfflineCard[] }
  | { action: 'rotateKey'; key: string }
  /** The result of the first is the name of the file. */
  | (Asked<'getDiagnostics' | 'updateFirmware'> & { commandId: number });

export interface OfflineCard extends TypedTag {
  verdict: Verdict;
  terms: TagTerms;
}

/** `ratedW` is what "no limit" means on this pile. */
export type ScheduleCommand =
  /** `held` is another schedule that the pile has now, and must keep if it refuses this one. */
  | { action: 'setSchedule'; profile: PowerProfile; held: PowerProfile | undefined; ratedW: number }
  | { action: 'clearSchedule' }
  /** For a pile on a shared supply, which gets none of the others. Null takes its limits off. */
  | { action: 'setLimit'; limit: Limit | null; ratedW: number }
  /** These two free one charge from the schedule: the one in progress, or a new one. */
  | ({ action: 'liftLimit'; ratedW: number } & RunningCharge)
  /** `open` is a charge on that connector which seems to draw nothing until it is started. */
  | ({ action: 'startUnlimited'; ratedW: number; open: RunningCharge | undefined } & RemoteStart);

export interface CommandOutcome {
  status: 'accepted' | 'rejected' | 'unknown';
  /** The pile's own words. */
  detail?: string;
  /** Why the protocol could not put the command to this pile. */
  problem?: Text;
  /** What the pile answered, for a command that asks for something. It is stored as JSON. */
  result?: unknown;
  /** The pile accepted, but will act only after a restart or a charge. */
  isForLater?: boolean;
  /** The pile's schedule was cleared to make room for another, and now it has neither. */
  hasLostSchedule?: boolean;
  /** What an accepted `startUnlimited` left out: the lift, which is due once the charge has begun, or the start. */
  leftOut?: 'lift' | 'start';
}

/** What a connected pile may tell the business. */
export interface PilePort extends OptionalReports {
  /** Reads one of this pile's timestamps. One that names no zone is in business time, or in UTC if the pile is set so. */
  parseTime(text: string): number | undefined;
  /** What this pile's clock should show now, as '2026-03-18T19:30:00.000'. */
  wallClock(): string;
  /** Lets commands through. Some piles crash when they are called before they have spoken. */
  ready(): void;
  /** Resolves to true when this device or its firmware is new to us. What is left out or null stays as it is. */
  boot(device: Partial<Device>): Promise<boolean>;
  status(report: StatusReport): Promise<void>;
  /** A refusal is kept as a record. */
  authorize(tag: string | null): Promise<TagAnswer>;
  /** For every start, reading and stop. A start opens an order even if its card is refused: the pile may be charging. */
  chargeEvent(event: ChargeEvent): Promise<ChargeReply>;
  log(exchange: Exchange): void;
  detach(): void;
}

/** The part of the port that only some protocols have a use for. */
export interface OptionalReports {
  /** `authorize` in two steps, for a pile whose tags have to be tried in several spellings, or that can be locked. */
  judge(tag: string | null): Promise<TagAnswer>;
  refuseStart(tag: string | null, cause?: 'locked'): Promise<void>;
  /** Says whom a charge is allowed for, when its events will not. */
  expectCharge(ref: string, tag: string): Promise<void>;
  /** The tag that `expectCharge` was given, for a `ref` that is not the charge's name. */
  expectedTag(ref: string): Promise<string | null>;
  /** Says that the next charge with this card answers a remote start. Returns the way to take that back. */
  expectCard(card: OfflineCard, start: Pick<RemoteStart, 'connector' | 'tag'>): () => void;
  /** Notes a card's type, which the pile's offline list has to repeat. */
  cardSeen(card: TypedTag): Promise<void>;
  /** These two stand in for `status` where states and faults come in separate messages. */
  state(report: StateReport): Promise<void>;
  trouble(trouble: Trouble): Promise<void>;
  fileTransfer(report: FileTransferReport): Promise<void>;
  settings(settings: ReportedSetting[]): Promise<void>;
  /** Today's prices, for a pile that shows its own amount. Null when it has no tariff. */
  priceTable(): Promise<PriceTable | null>;
  /** `isPending` says that the pile has yet to confirm them. */
  workLimits(): Promise<WorkLimits & { isPending: boolean }>;
  confirmWorkLimits(limits: WorkLimits): Promise<void>;
}

export interface WorkLimits {
  locked: boolean;
  powerPercent: number;
}

/** How a message says which charge it is about. */
export type OrderRef =
  /** The pile names its charges. The name is unique on this pile only, and any event opens its order. */
  | { by: 'name'; name: string }
  /** A start that asks us for an id. A repeat is known by its content. */
  | { by: 'start' }
  | { by: 'id'; id: number }
  /** The pile should have given our id, but gave a placeholder or nothing. */
  | { by: 'guess'; isPlaceholder: boolean };

export interface ChargeReply {
  /** Null when the event fits no order. */
  orderId: number | null;
  /** On the event's card. Null when it needs none. */
  verdict: Verdict | null;
  terms?: TagTerms | undefined;
  /** The pile has ended this charge, now or before. */
  isOver: boolean;
}

/** What every protocol makes of its messages about a charge. Events may come twice, and in any order. */
export interface ChargeEvent {
  ref: OrderRef;
  /** Where events are numbered, a gap shows that some are missing. */
  sequence?: number | undefined;
  connector: number | null;
  tag: string | null;
  /** The card that the pile named, where `tag` is that of the remote start for which the card stood in. */
  standInCard?: string;
  atMs: number | null;
  /** The pile gave no time, and `atMs` is when the event arrived. */
  timedOnArrival?: boolean;
  readings: PileReading[];
  status?: ConnectorStatus | undefined;
  start?: Moment | undefined;
  /** Stands in until `start` is heard of. */
  estimatedStart?: Moment;
  /** The meter at the start, when another event than the start tells it. */
  startMilliWh?: number | undefined;
  end?: ChargeEnd | undefined;
}

interface Moment {
  atMs: number | null;
  milliWh: number | null;
}

export interface ChargeEnd extends Moment {
  reason: string | null;
  /** The energy as the pile sorted it into bands, which then splits the total. */
  bandMilliWh?: BandSplit | undefined;
  /** The energy by the pile's other figures, when that is more than its total. */
  shownMilliWh?: number | undefined;
  /** By the pile's own prices. It is shown beside ours, and never billed. */
  amountFen?: number;
  /** The message in hex, when its figures could not be read. An operator then has to settle the order. */
  unreadable?: string;
}

export interface StateReport {
  connector: number;
  /** `occupied` is plugged in, whether charging or not. */
  status: ConnectorStatus | 'occupied';
  atMs: number | null;
}

export interface Trouble extends PileFault {
  /** Without one, no connector's recovery clears it. */
  connector?: number;
  isOver: boolean;
}

export interface FileTransferReport {
  kind: FileTransferKind;
  stage: FileTransferStage;
  /** The pile's own word. */
  detail: string;
  /** The command that it is about, if the pile says. */
  commandId: number | null;
}

export interface ReportedSetting {
  name: string;
  value: string | null;
  readOnly: boolean;
}

export interface Device {
  vendor: string | null;
  model: string | null;
  serialNumber: string | null;
  firmware: string | null;
  /** Of its SIM card, as the pile writes it. */
  iccid: string | null;
}

export interface StatusReport {
  /** 0 is the pile as a whole. */
  connector: number;
  status: ConnectorStatus;
  /** None means that the connector is well, and clears its alarms. */
  faults: PileFault[];
  atMs: number | null;
}

export interface PileFault {
  kind: FaultKind;
  /** The pile's own code and words. */
  detail: string;
}

export type Verdict = 'accepted' | 'blocked' | 'expired' | 'unknown';

/** What a pile should remember with a tag that it may accept. */
export interface TagTerms {
  /** From then on it must ask again, and refuse the tag while it is offline. */
  validUntilMs: number | null;
  /** Tags of one group may stop each other's charges. */
  group: string | null;
}

export interface TagAnswer {
  verdict: Verdict;
  terms?: TagTerms | undefined;
}

export interface PileReading {
  atMs: number | null;
  milliWh: number | null;
  powerW: number | null;
  /** The register is labelled as another than the connector's own. It counts only if the charge has no better. */
  isElsewhere?: boolean | undefined;
}

/** A line of the pile's message log. */
export interface Exchange {
  direction: PileMessage['direction'];
  action: string;
  request?: string;
  reply?: string;
  deviations?: Text[];
  /** One of a stream of like messages. Of those that come within a second, the log keeps the last. */
  isRoutine?: boolean;
}
