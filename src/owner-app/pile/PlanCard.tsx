import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { hoursIn, targetWords } from '../../contract/commands/hour-words';
import type { MyPile } from '../../contract/owner-app/piles';
import { useSend } from '../kit/api';
import { language, t } from '../kit/device';
import { Card, Note, Row, Unbroken } from '../kit/layout';
import { Shortfall } from './PlanPreview';

type Plan = NonNullable<MyPile['plan']>;

export function planName({ wanted }: Plan): string {
  if (wanted.kind === 'target') return targetWords(wanted, language());
  if (wanted.kind === 'limit') return t(`不超过 ${wanted.limitKw} kW`, `At most ${wanted.limitKw} kW`);
  return wanted.kind === 'valley' ? t('谷段充电', 'Valley hours') : t('每周时段', 'Weekly hours');
}

export const needsConnection = (): string =>
  t(
    '此桩不能保存计划，由平台到时启停，所以那时必须联网。插好枪即可，不要刷卡',
    'This pile cannot hold a plan, so the server starts and stops it, which takes a connection at those times. Plug in, and show no card',
  );

export const sharesSupply = (): string =>
  t(
    '此桩与别的桩共用供电：车可能要排队，也可能在同样便宜的其他时段充；因排队没充够的，会在较贵的时段补上；没有信号时只能慢充',
    'This pile shares a supply. The car may have to queue, or charge in other hours that are as cheap. What the queue costs it is made up in dearer hours. With no signal it charges slowly',
  );

function Standing({
  plan: { status, explanation, keepsEarlier },
  holdsPlans,
  isOnSupply,
}: { plan: Plan } & Pick<MyPile, 'holdsPlans' | 'isOnSupply'>): ReactNode {
  if (!holdsPlans) return <Note tone="warning">{needsConnection()}</Note>;
  if (isOnSupply && status === 'active') return <Note>{sharesSupply()}</Note>;
  const earlier = keepsEarlier ? t('。桩仍按原来的计划运行', '. It goes on with the earlier plan') : '';
  const notes = {
    active: (
      <Note tone="good">
        {t(
          '已存入桩里，没有信号也会执行。照常启动充电，它会等到这些时段',
          'It is in the pile, and runs with no signal. Start a charge as usual, and it waits for these hours',
        )}
      </Note>
    ),
    pending: (
      <Note tone="warning">{t('还没有生效，等待桩确认', 'Not in force until the pile confirms it') + earlier}</Note>
    ),
    removing: <Note tone="warning">{t('正在取消，等待桩确认', 'Being removed, once the pile confirms it')}</Note>,
    rejected: (
      <Note tone="bad">
        {t(`桩没有接受：${explanation ?? ''}`, `The pile refused it. ${explanation ?? ''}`) + earlier}
      </Note>
    ),
  };
  return notes[status];
}

export function PlanCard({ pile: { code, plan, valley, holdsPlans, isOnSupply } }: { pile: MyPile }): ReactNode {
  const setting = useSend('setPlan');
  const page = `/plan/${encodeURIComponent(code)}`;
  return (
    <Card title={t('充电计划', 'Plan')}>
      {plan ? (
        <>
          <Row
            label={planName(plan)}
            detail={plan.wanted.kind !== 'limit' && hoursIn(plan.windows, language())}
            to={page}
          />
          <Standing plan={plan} holdsPlans={holdsPlans} isOnSupply={isOnSupply} />
          {plan.shortWh > 0 && <Shortfall shortWh={plan.shortWh} />}
          {plan.guestWindows.length > 0 && (
            <Note tone="warning">
              {t(
                `邻居的时段（${hoursIn(plan.guestWindows, 'zh')}）不受计划限制，您的车那时也会充`,
                `The plan does not hold in your neighbours' hours (${hoursIn(plan.guestWindows, 'en')}), so your car charges then too`,
              )}
            </Note>
          )}
        </>
      ) : (
        <>
          {valley.length > 0 && (
            <button
              type="button"
              aria-busy={setting.isPending}
              onClick={() => setting.mutate({ code, plan: { kind: 'valley' } })}
            >
              <span>
                {t('只在谷段充电', 'Charge in the valley only')} <Unbroken>{hoursIn(valley, language())}</Unbroken>
              </span>
            </button>
          )}
          <Link className="button" to={page}>
            {t('几点前充够多少度', 'So many kWh by a time')}
          </Link>
          {setting.error && <Note tone="bad">{setting.error.message}</Note>}
        </>
      )}
    </Card>
  );
}
