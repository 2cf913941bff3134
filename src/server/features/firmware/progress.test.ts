import { expect, test } from 'vitest';
import { hasFailedTooOften, isInWindow, judgeAttempt } from './progress';

const SENT = {
  firmwareBefore: '1.0',
  firmwareNow: '1.0',
  isOnline: true,
  commandStatus: 'accepted',
  stage: 'requested',
};

test.each([
  ['sent', {}, false],
  ['sent', { stage: 'done' }, false],
  ['sent', { firmwareNow: '2.0', isOnline: false }, false],
  ['sent', { commandStatus: 'queued' }, true],
  ['updated', { firmwareNow: 'V2.0', stage: 'failed' }, true],
  ['failed', { stage: 'failed', stageDetail: 'DownloadFailed' }, false],
  ['failed', { commandStatus: 'rejected' }, false],
  ['failed', { firmwareNow: '1.9' }, false],
  ['failed', { stage: 'done' }, true],
  ['lost', { isOnline: false }, true],
  ['lost', { firmwareNow: '2.0', isOnline: false }, true],
  ['waiting', { commandStatus: 'cancelled' }, true],
  ['waiting', { commandStatus: 'expired' }, true],
])('%s: %j, overdue %s', (state, attempt, isOverdue) => {
  expect(judgeAttempt({ ...SENT, ...attempt }, { firmware: '2.0', returnMinutes: 30 }, () => isOverdue).state).toBe(
    state,
  );
});

test('it halts past its share of failures, and not at it', () => {
  const updated = Array(8).fill('updated');
  expect(hasFailedTooOften([...updated, 'sent', 'failed'], 10)).toBe(false);
  expect(hasFailedTooOften([...updated, 'lost', 'failed'], 10)).toBe(true);
  expect(hasFailedTooOften([], 0)).toBe(false);
});

test('a window may run past midnight, or all day', () => {
  const at = (windowFrom, windowTo) =>
    ['22:59', '23:00', '04:59', '05:00'].map((clock) =>
      isInWindow({ windowFrom, windowTo }, 'Asia/Shanghai', Date.parse(`2026-03-18T${clock}:30+08:00`)),
    );
  expect(at('23:00', '05:00')).toEqual([false, true, true, false]);
  expect(at('00:00', '24:00')).toEqual([true, true, true, true]);
  expect(at('05:00', '05:00')).toEqual([true, true, true, true]);
});
