import type { OCPP20 } from 'typed-ocpp';
import { handle, type Peer } from '../ocpp-j/dialect';
import type { Fields } from '../ocpp-j/fields';
import { reportStatusWithFault } from '../ocpp16/status';
import type { StateReport } from '../port';
import { evseIn } from './terms';

type Status = OCPP20.StatusNotificationRequest['connectorStatus'];

/** In order of precedence: an EVSE gets the first status that any of its plugs has. */
const STATUSES: Record<Status, StateReport['status']> = {
  Faulted: 'faulted',
  Occupied: 'occupied',
  Available: 'available',
  Reserved: 'unavailable',
  Unavailable: 'unavailable',
};
const NAMES = Object.keys(STATUSES) as Status[];
const MAX_PLUGS = 4;

/** An EVSE may have several plugs, and reports the idle ones unavailable while one is in use. */
const plugsOf = new WeakMap<Peer, Map<number, Status[]>>();

export async function reportStatus(
  pile: Peer,
  { evse, plug }: { evse: number | null; plug: number | null },
  message: Fields,
  field: string,
): Promise<void> {
  const status = message.oneOf(field, NAMES);
  if (evse === null || status === null) return;
  const evses = plugsOf.get(pile) ?? new Map<number, Status[]>();
  const plugs = evses.get(evse) ?? [];
  plugs[Math.min(Math.max(plug ?? 1, 1), MAX_PLUGS)] = status;
  plugsOf.set(pile, evses.set(evse, plugs));

  const overall = NAMES.find((name) => plugs.includes(name)) ?? status;
  await pile.state({ connector: evse, status: STATUSES[overall], atMs: message.instant('timestamp') });
}

/** Some piles keep 1.6's fields or words on a 2.0.1 socket. */
function isIn16Terms(message: Fields): boolean {
  const status = message.text('connectorStatus', 50)?.toLowerCase();
  return message.has('errorCode') || !NAMES.some((name) => name.toLowerCase() === status);
}

export const statusNotification = handle<OCPP20.StatusNotificationRequest, OCPP20.StatusNotificationResponse>(
  ['timestamp', 'connectorStatus', 'evseId', 'connectorId'],
  async (pile, message) => {
    message.expect('timestamp', 'connectorStatus', 'evseId', 'connectorId');
    const where = { evse: evseIn(message, 'evseId'), plug: message.integer('connectorId') };
    if (where.evse === null || isIn16Terms(message)) await reportStatusWithFault(pile, message);
    else await reportStatus(pile, where, message, 'connectorStatus');
    return {};
  },
);
