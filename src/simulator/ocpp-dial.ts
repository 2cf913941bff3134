import { type Connection, keepConnected, type Later } from './connection';
import { firmwareAt } from './firmware';
import { type OcppAddress, type OcppSocket, openOcppSocket, type Payload } from './ocpp-socket';
import type { ChargeEvent, Controls, Dial, Nameplate } from './uplink';

export type Call = [action: string, payload: object];

export interface OcppOptions extends OcppAddress {
  nameplate: Nameplate;
  retryMs?: number | undefined;
}

/** What a pile keeps until the simulator exits. */
export interface Memory {
  nameplate: Nameplate;
  key: string | undefined;
  settings: Map<string, { value: string; isReadOnly: boolean }>;
  cardListVersion: number;
  isInService: boolean;
}

/** A connected pile, as the handlers of the server's calls see it. */
export interface Station {
  pile: Controls;
  memory: Memory;
  /** `say`, `sayStatus`, `reconnect` and `restart` are queued, and happen after the current call is answered. */
  say(...calls: Call[]): void;
  sayStatus(): void;
  reconnect(): void;
  /** Unless `whenIdle`, it ends the charge in progress. */
  restart(whenIdle: boolean): void;
}

/** What differs between the OCPP versions. */
export interface Version {
  subprotocol: string;
  /** A name that ends in `!` is read-only. */
  settings: Record<string, string>;
  bootCall(nameplate: Nameplate): Call;
  statusCalls(status: ReturnType<Controls['status']>, isInService: boolean): Call[];
  authorizeCall(tag: string): Call;
  chargeCall(event: ChargeEvent): Call;
  /** Reads the answer to an authorization, or to the start of `charge`. */
  isAllowed(reply: Payload, charge?: ChargeEvent['charge']): boolean;
  answer(station: Station, action: string, payload: Payload): Payload | undefined;
}

const DEFAULT_INTERVAL_S = 300;
const MAX_INTERVAL_S = 86_400;

export function dialOcpp(version: Version, { nameplate, retryMs, ...address }: OcppOptions): Dial {
  return (pile) => {
    const settings = Object.entries(version.settings).map(
      ([name, value]) => [name.replace('!', ''), { value, isReadOnly: name.endsWith('!') }] as const,
    );
    const memory = { nameplate, key: address.key, settings: new Map(settings), cardListVersion: 0, isInService: true };
    /** Undefined until the pile has booted. Coming back after a lost connection is no boot. */
    let heartbeatMs: number | undefined;
    let isRestartDue = false;

    function open(later: Later): Connection {
      const socket: OcppSocket = openOcppSocket({ ...address, key: memory.key }, version.subprotocol, (...call) =>
        version.answer(station, ...call),
      );
      const callAll = async (calls: Call[]): Promise<void> => {
        for (const call of calls) await socket.call(...call);
      };
      const sendStatus: Connection['sendStatus'] = (status) => callAll(version.statusCalls(status, memory.isInService));
      const station: Station = {
        pile,
        memory,
        say: (...calls) => later(() => callAll(calls)),
        sayStatus: () => later(() => sendStatus(pile.status())),
        reconnect: () => later(socket.close),
        restart(whenIdle) {
          if (!whenIdle) pile.remoteStop(pile.charge()?.ref ?? '');
          isRestartDue = !!pile.charge();
          if (isRestartDue) return;
          heartbeatMs = undefined;
          station.reconnect();
        },
      };

      return {
        ...socket,
        sendStatus,
        heartbeat: () => socket.call('Heartbeat', {}),
        async greet() {
          if (heartbeatMs) return { intervalMs: heartbeatMs };
          const reply = await socket.call(...version.bootCall(memory.nameplate));
          const intervalMs =
            Math.min(Math.max(Number(reply?.interval), 0) || DEFAULT_INTERVAL_S, MAX_INTERVAL_S) * 1000;
          if (reply?.status !== 'Accepted') {
            return { intervalMs, refusal: `the server has not accepted the boot (${reply?.status ?? 'error'})` };
          }
          heartbeatMs = intervalMs;
          return { intervalMs };
        },
        async authorize(tag) {
          const reply = await socket.call(...version.authorizeCall(tag));
          return !reply || version.isAllowed(reply);
        },
        async send(event) {
          const reply = await socket.call(...version.chargeCall(event));
          if (!reply) return 'failed';
          if (event.kind === 'stopped' && isRestartDue) station.restart(true);
          return event.kind !== 'started' || version.isAllowed(reply, event.charge) ? 'stored' : 'cardRefused';
        },
      };
    }
    return keepConnected(pile, open, retryMs);
  };
}

export const verdict = (isAccepted: boolean): Payload => ({ status: isAccepted ? 'Accepted' : 'Rejected' });

export function changeSetting({ memory }: Station, name: string, value: string): 'Accepted' | 'Rejected' | undefined {
  const setting = memory.settings.get(name);
  if (!setting || setting.isReadOnly) return setting && 'Rejected';
  setting.value = value;
  return 'Accepted';
}

export function changeKey(station: Station, key: string): void {
  station.memory.key = key;
  station.reconnect();
}

export function changeService(station: Station, isInService: boolean): Payload {
  station.memory.isInService = isInService;
  station.sayStatus();
  return { status: station.pile.charge() ? 'Scheduled' : 'Accepted' };
}

/** Reports each step, and restarts with the new version. Nothing is downloaded. A file with "broken" in its name does not install. */
export function updateFirmware(station: Station, location: string, extra: Payload): void {
  const { memory } = station;
  const firmware = firmwareAt(location, memory.nameplate.firmware);
  const isBroken = /broken[^/]*$/.test(location);
  const installing = ['Downloaded', 'Installing', isBroken ? 'InstallationFailed' : 'Installed'];
  const steps = ['Downloading', ...(firmware ? installing : ['DownloadFailed'])];
  station.say(...steps.map((status): Call => ['FirmwareStatusNotification', { status, ...extra }]));
  if (!firmware || isBroken) return;
  memory.nameplate = { ...memory.nameplate, firmware };
  station.restart(true);
}
