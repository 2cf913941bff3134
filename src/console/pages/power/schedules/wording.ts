import type { Window } from '../../../../calendar/windows';
import { hoursIn, targetWords } from '../../../../contract/commands/hour-words';
import type { SchedulePlan, ScheduleStatus } from '../../../../contract/commands/schedule-plan';
import type { Schedule } from '../../../../contract/power/schedules';
import type { Labels } from '../../../kit/display/StatusTag';
import { useLanguage } from '../../../kit/text';
import { useText as usePlanText } from '../../commands/plan/text';
import { useText } from './text';

export const SCHEDULE_STATUS_LABELS: Labels<ScheduleStatus> = {
  pending: { zh: '待生效', en: 'Pending', tone: 'busy' },
  active: { zh: '已生效', en: 'Active', tone: 'good' },
  rejected: { zh: '未被接受', en: 'Refused', tone: 'bad' },
  removing: { zh: '取消中', en: 'Being removed', tone: 'warning' },
};

interface Wording {
  hours(windows: Window[]): string;
  /** `windows` are what a valley plan comes to, where that is known. */
  plan(plan: SchedulePlan, windows?: Window[]): string;
  /** Why a schedule is not in force, or not gone, yet. */
  whyPending(schedule: Schedule): string | undefined;
}

export function useScheduleWords(): Wording {
  const t = useText();
  const planText = usePlanText();
  const language = useLanguage();

  const hours = (windows: Window[]): string => hoursIn(windows, language);
  return {
    hours,
    plan: (plan, windows = []) =>
      [
        plan.kind === 'target' ? targetWords(plan, language) : planText(plan.kind),
        plan.kind !== 'limit' && hours(plan.kind === 'weekly' ? plan.windows : windows),
        plan.limitKw && t('atMost', { kw: plan.limitKw }),
      ]
        .filter(Boolean)
        .join(' · '),
    whyPending({ status, commandStatus, online, explanation }) {
      if (commandStatus === 'rejected') return explanation ? `${t('refused')} · ${explanation}` : t('refused');
      if (status === 'active') return undefined;
      if (commandStatus === 'unknown') return t('unanswered');
      return t(online ? 'waitsForAnswer' : 'waitsForPile');
    },
  };
}
