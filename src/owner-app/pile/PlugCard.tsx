import { type ReactNode, useEffect, useState } from 'react';
import { Link } from 'react-router';
import { hoursIn } from '../../contract/commands/hour-words';
import type { MyPile, Plug } from '../../contract/owner-app/piles';
import { language, t } from '../kit/device';
import { kwh, moment, yuan } from '../kit/format';
import { Icon, type IconName } from '../kit/Icon';
import { Figures, Unbroken } from '../kit/layout';
import { ServicePhone } from '../kit/ServicePhone';
import { Ask, SheetButton } from '../kit/sheet';
import { FaultSheet } from '../service/FaultSheet';
import { type Asked, Outcome } from './Outcome';
import { PriceList, perKwh } from './prices';
import './pile.css';

const OUTCOME_SHOWN_MS = 150_000;

const ICONS: Partial<Record<Plug['state'], IconName>> = {
  charging: 'bolt',
  busy: 'people',
  queued: 'people',
  waitingForSchedule: 'moon',
  outsideHours: 'moon',
  notPluggedIn: 'plug',
  notStarted: 'plug',
  cardMended: 'plug',
  carDrawsNothing: 'plug',
  updating: 'plug',
};

function Effect({ pile, plug, action }: { pile: MyPile; plug: Plug; action: Asked['action'] }): ReactNode {
  const { role, hostName, prices, plan, holdsPlans } = pile;
  if (action === 'stop') {
    const guest = role === 'owner' && (plug.charge?.guestName ?? plug.charge?.driverName);
    return (
      <p>
        {guest
          ? t(`这是 ${guest} 的充电。现在停止？`, `This is ${guest}'s charge. Stop it now?`)
          : t('现在停止这次充电？', 'Stop this charge now?')}
      </p>
    );
  }
  if (role === 'family') return <p>{t(`电费记在 ${hostName} 名下`, `It goes on ${hostName}'s bill`)}</p>;
  const meetsPlan = action === 'start' && plan?.status === 'active' && plan.wanted.kind !== 'limit';
  return (
    <>
      {prices.now && <strong>{t(`现在 ${perKwh(prices.now)}`, `Now ${perKwh(prices.now)}`)}</strong>}
      <PriceList prices={prices} />
      {role === 'guest' && (
        <p>
          {t(
            `价格已含服务费。充完后直接付给 ${hostName}`,
            `These include the fee. You pay ${hostName} directly afterwards`,
          )}
        </p>
      )}
      {meetsPlan && !holdsPlans && (
        <p>{t('现在就开始，不等计划的时段', "It starts now, and does not wait for your plan's hours")}</p>
      )}
      {meetsPlan && holdsPlans && (
        <p>
          {t(
            '只在计划的时段里供电。不想等的话，启动后点“立即充电”',
            "Power flows only in your plan's hours. If you cannot wait, press Charge now afterwards",
          )}
        </p>
      )}
      {action === 'chargeNow' && <p>{t('只对这一次有效，计划不变', 'This is for one charge. The plan stays')}</p>}
    </>
  );
}

export function PlugCard({ pile, plug }: { pile: MyPile; plug: Plug }): ReactNode {
  const { code, plugs, ratedKw, role } = pile;
  const { state, title, advice, press, charge, mayStop, number } = plug;
  const [asked, setAsked] = useState<Asked>();
  useEffect(() => {
    const timer = asked && setTimeout(() => setAsked(undefined), OUTCOME_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [asked]);
  const names = {
    start: t('开始充电', 'Start charging'),
    stop: t('停止充电', 'Stop charging'),
    chargeNow: t('立即充电', 'Charge now'),
  };
  const commandButton = (action: Asked['action']): ReactNode => (
    <SheetButton label={names[action]} look={action === 'stop' || state === 'notPluggedIn' ? undefined : 'main'}>
      <Ask
        title={names[action]}
        call="command"
        input={{ code, action, connector: plugs.length > 1 ? number : undefined, shownFee: pile.fee }}
        onDone={({ id }) => setAsked({ id, action })}
      >
        <Effect pile={pile} plug={plug} action={action} />
      </Ask>
    </SheetButton>
  );
  const driver = role === 'owner' && (charge?.guestName ?? charge?.driverName);
  const powerKw = state === 'charging' && charge?.powerW ? charge.powerW / 1000 : undefined;
  const figures: [string, string][] = charge ? [[t('已充 (度)', 'So far (kWh)'), kwh(charge.energyWh)]] : [];
  if (charge && charge.amountFen !== null && role !== 'family')
    figures.push([t('费用', 'Cost'), yuan(charge.amountFen)]);
  return (
    <section
      className="card plug"
      data-tone={state === 'charging' ? 'charging' : ICONS[state] ? 'calm' : 'trouble'}
      aria-label={t(`${number} 号枪`, `Connector ${number}`)}
    >
      <div className="dial">
        <svg viewBox="0 0 100 100" aria-hidden="true">
          <circle cx="50" cy="50" r="45" />
          {state === 'charging' && (
            <circle
              className="level"
              cx="50"
              cy="50"
              r="45"
              pathLength={1}
              strokeDasharray={`${(powerKw ?? ratedKw) / ratedKw} 1`}
            />
          )}
        </svg>
        <Icon name={ICONS[state] ?? 'warning'} />
        {powerKw && (
          <strong>
            {powerKw.toFixed(1)} <span>kW</span>
          </strong>
        )}
      </div>
      <div>
        <h2>
          {plugs.length > 1 && t(`${number} 号枪：`, `Connector ${number}: `)}
          <Unbroken>{title}</Unbroken>
        </h2>
        <small>
          <Unbroken>{advice}</Unbroken>
        </small>
        {state === 'outsideHours' && (
          <strong>
            <Unbroken>{hoursIn(pile.offers, language())}</Unbroken>
          </strong>
        )}
        {charge && (
          <small>
            {driver && `${driver} · `}
            {t(`${moment(charge.startedAt)} 开始`, `Since ${moment(charge.startedAt)}`)}
          </small>
        )}
      </div>
      {charge && <Figures items={figures} />}
      {asked && <Outcome asked={asked} plug={plug} />}
      {(press === 'start' || press === 'chargeNow') && commandButton(press)}
      {mayStop && commandButton('stop')}
      {press === 'call' && <ServicePhone />}
      {press === 'reportFault' && (
        <SheetButton label={t('报修', 'Report a fault')} look="main">
          <FaultSheet codes={[code]} />
        </SheetButton>
      )}
      {(press === 'openRepair' || press === 'openSharing') && (
        <Link className="button main" to={press === 'openRepair' ? '/me/service' : '/sharing'}>
          {press === 'openRepair' ? t('查看维修进度', 'Follow the repair') : t('去付款', 'Pay')}
        </Link>
      )}
    </section>
  );
}
