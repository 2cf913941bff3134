import { type ReactNode, useState } from 'react';
import { Navigate, useNavigate, useParams } from 'react-router';
import { hoursIn } from '../../contract/commands/hour-words';
import type { TargetPlan } from '../../contract/commands/schedule-plan';
import type { MyPile } from '../../contract/owner-app/piles';
import { useRead, useSend } from '../kit/api';
import { language, t } from '../kit/device';
import { Choice, Field, Form, Weekdays } from '../kit/form';
import { Card, Loaded, Note, Screen } from '../kit/layout';
import { needsConnection, planName, sharesSupply } from './PlanCard';
import { PlanPreview } from './PlanPreview';

type Target = Omit<TargetPlan, 'kind' | 'limitKw'>;

const USUAL: Target = { energyKwh: 30, pluggedInBy: '20:00', readyBy: '07:00', weekdays: [1, 2, 3, 4, 5, 6, 7] };

function TargetFields({
  code,
  target,
  change,
}: {
  code: string;
  target: Target;
  change(part: Partial<Target>): void;
}): ReactNode {
  const { energyKwh, pluggedInBy, readyBy, weekdays } = target;
  return (
    <>
      <Field
        name="plan.energyKwh"
        label={t(`充 ${energyKwh} 度`, `Charge ${energyKwh} kWh`)}
        type="range"
        min={1}
        max={Math.max(120, energyKwh)}
        step={Number.isInteger(energyKwh) ? 1 : 'any'}
        value={energyKwh}
        onChange={(value) => change({ energyKwh: Math.round(Number(value)) })}
      />
      <div className="halves">
        <Field
          name="plan.pluggedInBy"
          label={t('几点前插枪', 'Plugged in by')}
          type="time"
          required
          value={pluggedInBy}
          onChange={(value) => change({ pluggedInBy: value })}
        />
        <Field
          name="plan.readyBy"
          label={t('几点前充好', 'Ready by')}
          type="time"
          required
          value={readyBy}
          onChange={(value) => change({ readyBy: value })}
        />
      </div>
      <Weekdays label={t('哪几天用车', 'Ready on')} value={weekdays} onChange={(days) => change({ weekdays: days })} />
      {pluggedInBy && readyBy && <PlanPreview target={{ code, energyKwh, pluggedInBy, readyBy }} />}
    </>
  );
}

function PlanForm({ pile: { code, plan, valley, holdsPlans, isOnSupply } }: { pile: MyPile }): ReactNode {
  const navigate = useNavigate();
  const setting = useSend('setPlan', () => navigate('/'));
  const wanted = plan?.wanted;
  const [kind, setKind] = useState<'target' | 'valley' | 'none'>(wanted?.kind === 'valley' ? 'valley' : 'target');
  const [target, setTarget] = useState<Target>(wanted?.kind === 'target' ? wanted : USUAL);
  const kinds: [typeof kind, string][] = [['target', t('定时充够', 'By a time')]];
  if (valley.length || kind === 'valley') kinds.push(['valley', t('谷段', 'Valley')]);
  if (plan) kinds.push(['none', t('不用计划', 'No plan')]);
  const plans = {
    none: null,
    valley: { kind: 'valley' },
    target: { ...target, kind: 'target', limitKw: null },
  } as const;
  const isFromStaff = plan && (wanted?.limitKw || (wanted?.kind !== 'valley' && wanted?.kind !== 'target'));
  return (
    <Card>
      <Form doing={setting} label={t('保存', 'Save')} onSubmit={() => setting.mutate({ code, plan: plans[kind] })}>
        {kinds.length > 1 && <Choice label={t('方式', 'Kind')} options={kinds} value={kind} onChange={setKind} />}
        {kind === 'target' && (
          <TargetFields code={code} target={target} change={(part) => setTarget({ ...target, ...part })} />
        )}
        {kind === 'valley' && (
          <p>
            {t(
              `只在 ${hoursIn(valley, 'zh')} 充电，换季或调价后自动调整`,
              `It charges only ${hoursIn(valley, language())}, and follows new seasons and prices by itself`,
            )}
          </p>
        )}
        {kind === 'none' && (
          <p>
            {t(
              '任何时候都全速充电，按当时的电价计费',
              'It charges at full power at any hour, at the price of that hour',
            )}
          </p>
        )}
        {isFromStaff && (
          <Note tone="warning">
            {t(
              `这会取代客服设置的计划和功率上限：${planName(plan)}`,
              `This replaces the plan and any power limit that staff set: ${planName(plan)}`,
            )}
          </Note>
        )}
        {isOnSupply && kind !== 'none' && <Note>{sharesSupply()}</Note>}
        {!holdsPlans && kind !== 'none' && <Note tone="warning">{needsConnection()}</Note>}
      </Form>
    </Card>
  );
}

export function PlanPage(): ReactNode {
  const { code } = useParams();
  return (
    <Screen title={t('充电计划', 'Plan')} back="/">
      <Loaded query={useRead('piles')}>
        {({ list }) => {
          const pile = list.find((each) => each.code === code && each.role === 'owner');
          return pile ? <PlanForm pile={pile} /> : <Navigate to="/" replace />;
        }}
      </Loaded>
    </Screen>
  );
}
