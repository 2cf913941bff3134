import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useRead } from '../kit/api';
import { t } from '../kit/device';
import { day, moment } from '../kit/format';
import { Card, Loaded, Row, Screen } from '../kit/layout';
import { AskButton, SheetButton } from '../kit/sheet';
import { offerWords } from '../pile/prices';
import { DebtCard, TakingsCard } from './money';
import { ApproveSheet, GuestSheet, InviteSheet, LinkSheet, type Sharing } from './sheets';

function RequestCard({ sharing, request }: { sharing: Sharing; request: Sharing['requests'][number] }): ReactNode {
  const { id, role, guestName, phone, pileCode, note, at, isDeclined } = request;
  if (role === 'guest')
    return (
      <Card>
        <Row
          label={
            isDeclined
              ? t('桩主没有同意', 'The owner declined')
              : t('已申请，等待桩主答复', 'Asked. Waiting for the owner')
          }
          detail={`${pileCode} · ${moment(at)}`}
        >
          {!isDeclined && (
            <AskButton title={t('撤回', 'Withdraw')} look="plain" call="answer" input={{ id, offer: null }}>
              {t('以后可以再扫桩贴申请', 'You can scan the sticker and ask again')}
            </AskButton>
          )}
        </Row>
      </Card>
    );
  return (
    <Card title={t(`${guestName} 申请充电`, `${guestName} asks to charge`)}>
      <small>{`${phone} · ${pileCode} · ${moment(at)}`}</small>
      {note && <p>{note}</p>}
      <div className="halves">
        <AskButton title={t('拒绝', 'Decline')} danger call="answer" input={{ id, offer: null }}>
          {t(
            '对方一周内不能再申请。您随时可以邀请对方',
            'They cannot ask again for a week. You can invite them at any time',
          )}
        </AskButton>
        <SheetButton label={t('同意', 'Approve')} look="main">
          <ApproveSheet sharing={sharing} request={request} />
        </SheetButton>
      </div>
    </Card>
  );
}

function ShareRow({ share }: { share: Sharing['shares'][number] }): ReactNode {
  const { id, role, personName, pileCode, offer, beginsOn } = share;
  return (
    <Row
      label={`${personName} · ${pileCode}`}
      detail={offerWords(offer) + (beginsOn ? t(` · ${beginsOn} 起`, ` · from ${beginsOn}`) : '')}
    >
      {role === 'host' && (
        <SheetButton label={t('修改', 'Change')} look="plain">
          <GuestSheet share={share} />
        </SheetButton>
      )}
      <AskButton title={t('结束', 'End')} look="plain" danger call="endSharing" input={{ id }}>
        {t(
          `结束与 ${personName} 的共享。正在进行的充电不受影响，未付的仍要付。以后可以重新邀请`,
          `This ends the share with ${personName}. A charge in progress goes on, and what is owed stays owed. A new invitation starts it again`,
        )}
      </AskButton>
    </Row>
  );
}

function InviteRow({
  invite: { id, role, phone, pileCode, token, offer, expiresAt },
}: {
  invite: Sharing['invites'][number];
}): ReactNode {
  const detail = `${offerWords(offer)} · ${t(`${day(expiresAt)} 前可接受`, `open until ${day(expiresAt)}`)}`;
  const drop = (title: string): ReactNode => (
    <AskButton title={title} look="plain" danger call="dropInvite" input={{ id }}>
      {t('这个邀请和它的链接会失效', 'The invitation and its link stop working')}
    </AskButton>
  );
  if (role === 'guest')
    return (
      <>
        <Row label={t(`邀请您使用 ${pileCode}`, `You are invited to ${pileCode}`)} detail={detail} />
        <Link className="button main" to={`/s/${token}`}>
          {t('看价格并接受', 'See the price and accept')}
        </Link>
        {drop(t('谢绝', 'Turn it down'))}
      </>
    );
  return (
    <Row label={t(`已邀请 ${phone ?? '（凭链接）'}`, `Invited ${phone ?? 'by link'}`)} detail={detail}>
      <SheetButton label={t('链接', 'Link')} look="plain">
        <LinkSheet token={token} hasPhone={!!phone} />
      </SheetButton>
      {drop(t('撤回', 'Withdraw'))}
    </Row>
  );
}

function Side({ sharing: { shares, invites }, side }: { sharing: Sharing; side: 'host' | 'guest' }): ReactNode {
  return (
    <>
      {shares.map((share) => share.role === side && <ShareRow key={share.id} share={share} />)}
      {invites.map((invite) => invite.role === side && <InviteRow key={invite.id} invite={invite} />)}
    </>
  );
}

function Overview({ sharing, codes }: { sharing: Sharing; codes: string[] }): ReactNode {
  const { requests, debts, shares, invites, received, platformDueFen, url } = sharing;
  const isPaid =
    url || received.length || platformDueFen || shares.some(({ role, offer }) => role === 'host' && !offer.isFamily);
  return (
    <>
      {requests.map((request) => (
        <RequestCard key={request.id} sharing={sharing} request={request} />
      ))}
      {debts.map((debt) => (
        <DebtCard key={`${debt.role} ${debt.personId}`} debt={debt} />
      ))}
      {codes.length > 0 && (
        <Card title={t('谁能用我的桩', 'Who may use my pile')}>
          <Side sharing={sharing} side="host" />
          <SheetButton label={t('邀请家人或邻居', 'Invite family or a neighbour')}>
            <InviteSheet sharing={sharing} codes={codes} />
          </SheetButton>
        </Card>
      )}
      <Card title={t('我能用谁的桩', 'Piles that I may use')}>
        <Side sharing={sharing} side="guest" />
        {![...shares, ...invites].some(({ role }) => role === 'guest') && (
          <small>
            {t(
              '用微信或相机扫邻居桩上的桩贴，就能申请',
              "To ask, scan the sticker on a neighbour's pile with WeChat or your camera",
            )}
          </small>
        )}
      </Card>
      {!!isPaid && <TakingsCard sharing={sharing} />}
    </>
  );
}

export function SharingPage(): ReactNode {
  const query = useRead('sharing', undefined, { everyMs: 5000 });
  const codes = useRead('piles').data?.list.flatMap(({ role, code }) => (role === 'owner' ? code : [])) ?? [];
  return (
    <Screen title={t('家人和邻居', 'Family and neighbours')}>
      <Loaded query={query}>{(sharing) => <Overview sharing={sharing} codes={codes} />}</Loaded>
    </Screen>
  );
}
