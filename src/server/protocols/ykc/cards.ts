import { randomInt } from 'node:crypto';
import type { BodyOf } from '../../../wire/ykc-fields';
import type { ReceivedFrame } from '../../../wire/ykc-frames';
import { type cardStart, cardStartReply, serialOf } from '../../../wire/ykc-messages';
import type { Verdict } from '../port';
import { deviations, type Handled, type Session } from './session';

/** A pile stops when the balance is spent. Owners pay the grid and have no balance with us, so send a large one. */
export const AMPLE_BALANCE_FEN = 999_999;

const BY_VIN = 3;
const REASONS = { accepted: 0, unknown: 1, blocked: 2, expired: 2, locked: 5, unknownVin: 9 };

/** Names a charge that we allow, and notes for whom: the pile will report it by this serial alone. */
export async function newSerial({ code, port }: Session, gun: number, tag: string): Promise<string> {
  const serial = serialOf(code, gun, port.wallClock(), randomInt(10_000));
  await port.expectCharge(serial, tag);
  return serial;
}

/** Piles pad a chip's id to 8 bytes at either end, and operators type it with or without the padding. */
export async function identify({ port }: Session, chip: string): Promise<{ tag: string; verdict: Verdict }> {
  const trimmed = [4, 5, 7].flatMap((bytes) => {
    const padding = '00'.repeat(8 - bytes);
    if (chip.startsWith(padding)) return chip.slice(padding.length);
    return chip.endsWith(padding) ? chip.slice(0, -padding.length) : [];
  });
  for (const tag of [chip, ...trimmed, chip.replace(/^0+/, '')]) {
    const { verdict } = await port.judge(tag);
    if (verdict !== 'unknown') return { tag, verdict };
  }
  return { tag: chip, verdict: 'unknown' };
}

export async function answerCard(
  session: Session,
  request: BodyOf<typeof cardStart>,
  frame: ReceivedFrame,
): Promise<Handled> {
  const { port } = session;
  const { gun, method, card } = request;
  const vin = [...request.reversedVin].reverse().join('');
  const { tag, verdict } = method === BY_VIN ? { tag: vin, ...(await port.judge(vin)) } : await identify(session, card);

  const refusal = method === BY_VIN && verdict === 'unknown' ? 'unknownVin' : verdict;
  const { locked } = await port.workLimits();
  const reason = REASONS[locked ? 'locked' : refusal];
  if (reason) await port.refuseStart(tag, locked ? 'locked' : undefined);
  const allowed = reason
    ? {}
    : { allowed: 1, balanceFen: AMPLE_BALANCE_FEN, serial: await newSerial(session, gun, tag) };
  return {
    reply: session.reply(frame, cardStartReply, { gun, reason, ...allowed }),
    deviations: request.needsPassword ? [deviations.passwordIgnored] : [],
  };
}
