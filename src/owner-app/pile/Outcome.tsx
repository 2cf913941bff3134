import type { ReactNode } from 'react';
import type { Plug } from '../../contract/owner-app/piles';
import { useRead } from '../kit/api';
import { t } from '../kit/device';
import { Note } from '../kit/layout';

export interface Asked {
  id: number;
  action: 'start' | 'stop' | 'chargeNow';
}

function acceptedWords({ action }: Asked, { state, charge }: Plug): string | undefined {
  if (action === 'stop')
    return charge
      ? t('桩已接受，正在停止', 'The pile has accepted, and is stopping')
      : t('充电已停止', 'The charge has stopped');
  if (state === 'notPluggedIn') return t('桩已接受，请尽快插枪', 'The pile has accepted. Plug in soon');
  // From here on, the state above says more.
  return charge && (action === 'start' || state !== 'waitingForSchedule')
    ? undefined
    : t('桩已接受，还没有开始充电', 'The pile has accepted, but has not begun yet');
}

/** What the pile made of a command, which is not yet known when the server has taken it. */
export function Outcome({ asked, plug }: { asked: Asked; plug: Plug }): ReactNode {
  const isOpen = (outcome?: { status: string }): boolean =>
    !outcome || outcome.status === 'queued' || outcome.status === 'sent';
  const { data } = useRead('outcome', { id: asked.id }, { everyMs: (outcome) => isOpen(outcome) && 1000 });
  if (!data || isOpen(data)) return <Note>{t('已发出，等待桩回应…', 'Sent. Waiting for the pile…')}</Note>;
  if (data.status === 'accepted') {
    const words = acceptedWords(asked, plug);
    return words && <Note tone="good">{words}</Note>;
  }
  if (data.status === 'unknown')
    return (
      <Note tone="warning">
        {t(
          '桩没有回应，不知道是否执行了。请看上面的状态',
          'The pile did not answer, so it may or may not have done it. See its state above',
        )}
      </Note>
    );
  const why = data.explanation ?? t('指令没有送达', 'The command did not reach it');
  return <Note tone="bad">{t(`桩没有执行：${why}`, `The pile did not do it. ${why}`)}</Note>;
}
