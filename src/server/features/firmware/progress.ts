import { MINUTE_MS, wallClockAt } from '../../../calendar/business-time';
import { MINUTES_PER_DAY, minuteOf } from '../../../calendar/time-of-day';
import type { CommandStatus } from '../../../contract/commands/commands';
import type { FileTransferStage } from '../../../contract/commands/maintenance';
import { pileWordsIn } from '../../../contract/commands/pile-words';
import type { CampaignPileState } from '../../../contract/firmware/campaigns';
import type { Language, Text } from '../../../contract/kernel/text';
import type { JsonText } from '../../platform/db/columns';

// How a campaign reads its piles, and when it goes on. Pure.

/** What is known of a pile that has been sent the image. */
export interface Attempt {
  firmwareBefore: string | null;
  firmwareNow: string | null;
  isOnline: boolean;
  commandStatus: CommandStatus | null;
  commandProblem: JsonText | null;
  commandDetail: string | null;
  /** The pile's own report on this download. */
  stage: FileTransferStage | null;
  stageDetail: string | null;
}

export interface Verdict {
  state: CampaignPileState;
  problem?: Text;
}

export const NOT_BACK: Text = { zh: '升级后没有重新上线', en: 'It did not come back online' };

/** Piles write one version as `V2.6.0` or `2.6.0`. */
export function plainVersion(firmware: string | null): string {
  return (firmware ?? '').toLowerCase().replace(/^v+/, '');
}

function failed(said: string | null): Verdict {
  const words = (language: Language): string => pileWordsIn(language, said ?? 'Failed');
  return { state: 'failed', problem: { zh: words('zh'), en: words('en') } };
}

/** Only a pile that is online with the new version has been updated, whatever it reported on the way. */
export function judgeAttempt(
  attempt: Attempt,
  { firmware, returnMinutes }: { firmware: string; returnMinutes: number },
  isOverdue: (limitMs: number) => boolean,
): Verdict {
  const { firmwareNow, isOnline, commandStatus, commandProblem } = attempt;
  if (commandStatus === 'cancelled' || commandStatus === 'expired') return { state: 'waiting' };
  if (commandStatus === 'queued') return { state: 'sent' };
  const hasImage = plainVersion(firmwareNow) === plainVersion(firmware);
  if (hasImage && isOnline) return { state: 'updated' };
  if (commandStatus === 'rejected')
    return commandProblem ? { state: 'failed', problem: JSON.parse(commandProblem) } : failed(attempt.commandDetail);
  if (attempt.stage === 'failed') return failed(attempt.stageDetail);
  const runsAnother = { zh: `报告的版本是 ${firmwareNow ?? '空'}`, en: `It reports version ${firmwareNow ?? 'none'}` };
  if (!hasImage && firmwareNow !== attempt.firmwareBefore) return { state: 'failed', problem: runsAnother };
  if (!isOverdue(returnMinutes * MINUTE_MS)) return { state: 'sent' };
  return isOnline ? { state: 'failed', problem: runsAnother } : { state: 'lost', problem: NOT_BACK };
}

/** `recent` are the states of the latest piles to be sent the image. */
export function hasFailedTooOften(recent: CampaignPileState[], maxFailedPercent: number): boolean {
  const bad = recent.filter((state) => state === 'failed' || state === 'lost').length;
  return bad * 100 > maxFailedPercent * recent.length;
}

export function isInWindow(
  { windowFrom, windowTo }: { windowFrom: string; windowTo: string },
  zone: string,
  nowMs: number,
): boolean {
  const since = (clock: string): number => (minuteOf(clock) - minuteOf(windowFrom) + MINUTES_PER_DAY) % MINUTES_PER_DAY;
  return since(wallClockAt(nowMs, zone).slice(11)) < (since(windowTo) || MINUTES_PER_DAY);
}
