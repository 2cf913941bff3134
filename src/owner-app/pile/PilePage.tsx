import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { MyPile } from '../../contract/owner-app/piles';
import { useRead } from '../kit/api';
import { t, useDevice } from '../kit/device';
import { Choice } from '../kit/form';
import { Icon } from '../kit/Icon';
import { Card, Loaded, Row, Screen } from '../kit/layout';
import { stepName } from '../service/ServicePage';
import { PlanCard } from './PlanCard';
import { PlugCard } from './PlugCard';
import { offerWords, PriceList } from './prices';

const nameOf = ({ name, hostName, code }: MyPile): string =>
  name ?? (hostName ? t(`${hostName}的桩`, `${hostName}'s pile`) : code);

function Bell(): ReactNode {
  const unread = useRead('profile', undefined, { everyMs: 30_000 }).data?.unreadNotices;
  return (
    <Link className="round" to="/me/notices" aria-label={t('通知', 'Notices')}>
      <Icon name="bell" />
      {!!unread && <span className="badge">{unread}</span>}
    </Link>
  );
}

/** Requests, invitations and payments that wait for this person. */
function Waiting(): ReactNode {
  const { requests = [], invites = [], debts = [] } = useRead('sharing', undefined, { everyMs: 30_000 }).data ?? {};
  const rows: [isWaiting: boolean, label: string][] = [
    [requests.some(({ role }) => role === 'host'), t('有邻居等您答复', 'A neighbour waits for your answer')],
    [invites.some(({ role }) => role === 'guest'), t('您有一个邀请', 'You have an invitation')],
    [
      debts.some(({ role, orders }) => role === 'host' && orders.some(({ isClaimed }) => isClaimed)),
      t('有付款等您确认', 'A payment waits for you to confirm it'),
    ],
  ];
  const shown = rows.flatMap(([isWaiting, label]) =>
    isWaiting ? <Row key={label} label={label} to="/sharing" /> : [],
  );
  return shown.length > 0 && <Card>{shown}</Card>;
}

function NoPile(): ReactNode {
  const work = useRead('work').data?.list.find(({ endedAt }) => !endedAt);
  return (
    <Card title={t('还没有可用的桩', 'You have no pile yet')}>
      {work && (
        <Row
          label={t('查看安装进度', 'Follow your installation')}
          detail={t(`现在：${stepName(work.stage)}`, `Now at: ${stepName(work.stage)}`)}
          to="/me/service"
        />
      )}
      <Row
        label={t('借用邻居的桩', "Use a neighbour's pile")}
        detail={t('扫桩上的桩贴就可以申请', 'Scan its sticker to ask them')}
        to="/sharing"
      />
    </Card>
  );
}

export function PilePage(): ReactNode {
  const query = useRead('piles', undefined, { everyMs: 3000 });
  const chosen = useDevice((device) => device.pileCode);
  const piles = query.data?.list ?? [];
  const pile = piles.find(({ code }) => code === chosen) ?? piles[0];
  return (
    <Screen title={pile ? nameOf(pile) : t('我的充电桩', 'My pile')} aside={<Bell />}>
      <Waiting />
      <Loaded query={query}>
        {() =>
          pile ? (
            <>
              {piles.length > 1 && (
                <Choice
                  label={t('充电桩', 'Pile')}
                  options={piles.map((each) => [each.code, each.name ?? each.code])}
                  value={pile.code}
                  onChange={(pileCode) => useDevice.setState({ pileCode })}
                />
              )}
              {pile.plugs.map((plug) => (
                <PlugCard key={`${pile.code} ${plug.number}`} pile={pile} plug={plug} />
              ))}
              {pile.role === 'owner' && <PlanCard key={pile.code} pile={pile} />}
              <Card
                title={
                  pile.role === 'guest'
                    ? t('今天的价格，已含服务费', "Today's prices, with the fee")
                    : t('今天的电价', "Today's prices")
                }
              >
                <PriceList prices={pile.prices} />
                <small>{[`${pile.code} · ${pile.ratedKw} kW`, ...pile.offers.map(offerWords)].join(' · ')}</small>
              </Card>
            </>
          ) : (
            <NoPile />
          )
        }
      </Loaded>
    </Screen>
  );
}
