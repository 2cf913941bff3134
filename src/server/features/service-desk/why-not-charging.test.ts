import { expect, test } from 'vitest';
import { whyNotCharging } from './why-not-charging';

const WELL = { isRetired: false, isOnline: true, lastSeenAtMs: 5, isLocked: false };
const refused = (reasonNow, atMs = 7) => ({ refusedStart: { tag: 'A1', atMs, reasonNow } });
const charge = (powerW, isFreedFromSchedule = false) => ({ charge: { powerW, isFreedFromSchedule } });
const leak = { fault: { alarmId: 3, cause: 'leakage' } };

test.each([
  ['charging', null, {}, { status: 'charging', ...charge(7000) }],
  ['charging', null, { opensAtMs: 9, ...refused('unknownCard') }, { status: 'charging', ...charge(null) }],
  ['retired', null, { isRetired: true, isOnline: false }, {}],
  ['neverConnected', 'showAccess', { isOnline: false, lastSeenAtMs: null }, {}],
  ['connectionRefused', 'showAccess', { isOnline: false, refusedConnection: { why: 'wrongKey', atMs: 6 } }, {}],
  ['offline', 'openRepair', { isOnline: false }, { status: 'charging', ...charge(7000) }],
  ['offline', 'openIncident', { isOnline: false, incidentId: 2 }, { status: 'faulted', ...leak }],
  ['fault', 'openRepair', refused('blockedCard'), { status: 'faulted', ...leak }],
  ['fault', 'openRepair', {}, { status: 'available', fault: { alarmId: 1, cause: 'cardReader' } }],
  ['notPluggedIn', null, {}, { status: 'available', fault: { alarmId: 1, cause: 'weakSignal' } }],
  ['locked', 'unlockPile', { isLocked: true }, { status: 'pluggedIn' }],
  ['outOfService', 'putInService', {}, { status: 'unavailable' }],
  ['cardRefused', 'unblockCard', refused('blockedCard'), { status: 'available' }],
  ['cardRefused', 'share', refused('outsideHours'), { status: 'pluggedIn' }],
  ['cardMended', 'start', refused(undefined), { status: 'pluggedIn' }],
  ['startRejected', 'restart', { ...refused('unknownCard'), rejectedStart: { atMs: 8, said: null } }, {}],
  ['cardRefused', 'addCard', { ...refused('unknownCard', 9), rejectedStart: { atMs: 8, said: null } }, {}],
  ['waitingForSchedule', 'chargeNow', { opensAtMs: 9 }, { status: 'paused', ...charge(0) }],
  ['waitingForSchedule', 'chargeNow', { opensAtMs: 9 }, { status: 'charging', ...charge(0) }],
  ['carDrawsNothing', null, { opensAtMs: 9 }, { status: 'paused', ...charge(0, true) }],
  ['carDrawsNothing', null, {}, { status: 'charging', ...charge(30) }],
  ['notStarted', 'start', { opensAtMs: 9 }, { status: 'pluggedIn' }],
  ['notPluggedIn', null, {}, {}],
])('%s, mended by %s: %j %j', (name, cure, pile, connector) => {
  expect(whyNotCharging({ ...WELL, ...pile }, connector)).toMatchObject({ name, cure });
});
