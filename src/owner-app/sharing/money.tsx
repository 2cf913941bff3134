import type { ReactNode } from 'react';
import type { MyDebt } from '../../contract/owner-app/sharing';
import { atServer, send, useDoing } from '../kit/api';
import { t } from '../kit/device';
import { PictureButton } from '../kit/form';
import { energy, moment, yuan } from '../kit/format';
import { Card, Note, Row } from '../kit/layout';
import { formWith } from '../kit/pictures';
import { ServicePhone } from '../kit/ServicePhone';
import { Ask, AskButton, SheetButton } from '../kit/sheet';
import type { Sharing } from './sheets';

type Orders = MyDebt['orders'];

const sumOf = (orders: Orders) => ({
  orderIds: orders.map(({ id }) => id),
  shownFen: orders.reduce((sum, { dueFen }) => sum + dueFen, 0),
});

function GuestSide({
  debt: { personName, url },
  open,
  claimed,
}: {
  debt: MyDebt;
  open: Orders;
  claimed: Orders;
}): ReactNode {
  const due = sumOf(open);
  const amount = yuan(Math.abs(due.shownFen));
  return (
    <>
      {claimed.length > 0 && (
        <Note>
          {t(
            `${yuan(sumOf(claimed).shownFen)} 等待桩主确认`,
            `${yuan(sumOf(claimed).shownFen)} waits for the host to confirm`,
          )}
          <AskButton title={t('撤回', 'Take back')} look="plain" call="dropClaim" input={sumOf(claimed)}>
            {t('这些充电会回到未付款', 'These charges are unpaid again')}
          </AskButton>
        </Note>
      )}
      {due.shownFen < 0 && (
        <Note>
          {t(`订单更正后，${personName} 应退给您 ${amount}`, `After a correction, ${personName} owes you ${amount}`)}
        </Note>
      )}
      {due.shownFen > 0 && (
        <SheetButton label={t(`付款 ${amount}`, `Pay ${amount}`)} look="main">
          <Ask title={t('我已付款', 'I have paid')} call="claimPaid" input={due}>
            <strong>{t(`请直接付给 ${personName} ${amount}`, `Pay ${personName} ${amount} directly`)}</strong>
            {url && <img className="code" src={atServer(url)} alt={t('桩主的收款码', "The host's collection code")} />}
            <small>
              {url
                ? t(
                    '长按识别收款码，或保存后在微信、支付宝里扫。',
                    'Press and hold the code, or save it and scan it in WeChat or Alipay. ',
                  )
                : t(
                    '桩主没有上传收款码，请当面或转账支付。',
                    'The host has no collection code here. Pay them in person, or by transfer. ',
                  )}
              {t('平台不经手这笔钱', 'The platform never holds this money')}
            </small>
          </Ask>
        </SheetButton>
      )}
    </>
  );
}

function HostSide({ debt: { personName, orders }, claimed }: { debt: MyDebt; claimed: Orders }): ReactNode {
  const due = sumOf(claimed.length ? claimed : orders);
  const amount = yuan(Math.abs(due.shownFen));
  const isBack = due.shownFen < 0;
  return (
    <>
      {claimed.length > 0 && (
        <Note tone="warning">{t(`${personName} 说已付 ${amount}`, `${personName} says that ${amount} is paid`)}</Note>
      )}
      <AskButton
        title={
          isBack
            ? t(`确认已退回 ${amount}`, `Confirm ${amount} given back`)
            : t(`确认收到 ${amount}`, `Confirm ${amount} received`)
        }
        look={claimed.length ? 'main' : undefined}
        call="confirmPaid"
        input={due}
      >
        {isBack
          ? t(
              `订单更正后，您应退给 ${personName} ${amount}。7 天内可以撤销`,
              `After a correction you owe ${personName} ${amount}. You can undo this for 7 days`,
            )
          : t(
              '请先在微信或支付宝里核对已经到账。7 天内可以撤销',
              'Check in WeChat or Alipay that it has arrived. You can undo this for 7 days',
            )}
      </AskButton>
      {claimed.length > 0 && (
        <AskButton title={t('没有收到', 'It has not arrived')} look="plain" call="dropClaim" input={due}>
          {t('这些充电会回到未付款，对方会收到通知', 'These charges are unpaid again, and they are told')}
        </AskButton>
      )}
    </>
  );
}

export function DebtCard({ debt }: { debt: MyDebt }): ReactNode {
  const { role, personName, orders } = debt;
  const [claimed, open] = [orders.filter(({ isClaimed }) => isClaimed), orders.filter(({ isClaimed }) => !isClaimed)];
  return (
    <Card
      title={
        role === 'host'
          ? t(`${personName} 待付给您`, `${personName} owes you`)
          : t(`待付给 ${personName}`, `You owe ${personName}`)
      }
    >
      {orders.map(({ id, startedAt, energyWh, dueFen }) => (
        <Row key={id} to={`/bills/${id}`} label={moment(startedAt)} detail={energy(energyWh)}>
          {yuan(dueFen)}
        </Row>
      ))}
      {role === 'guest' && debt.isErased ? (
        <>
          <Note>
            {t('桩主已注销，请联系客服结算', 'The host has closed their account. Settle it with customer service')}
          </Note>
          <ServicePhone />
        </>
      ) : role === 'host' ? (
        <HostSide debt={debt} claimed={claimed} />
      ) : (
        <GuestSide debt={debt} open={open} claimed={claimed} />
      )}
    </Card>
  );
}

export function TakingsCard({ sharing: { url, received, platformDueFen } }: { sharing: Sharing }): ReactNode {
  const storing = useDoing(async (file: File) => send('setCollectionCode', await formWith(file)));
  return (
    <Card title={t('收款', 'Getting paid')}>
      {received.map(({ id, personName, amountFen, at }) => (
        <Row
          key={id}
          label={`${personName} ${yuan(amountFen)}`}
          detail={t(`${moment(at)} 已确认`, `Confirmed ${moment(at)}`)}
        >
          <AskButton title={t('撤销', 'Undo')} look="plain" call="undoPaid" input={{ id }}>
            {t(
              `${yuan(amountFen)} 会回到未付款，对方会收到通知`,
              `${yuan(amountFen)} is unpaid again, and they are told`,
            )}
          </AskButton>
        </Row>
      ))}
      {platformDueFen > 0 && (
        <Row
          label={t('应付平台分成', 'You owe the platform')}
          detail={t('客服会与您结算', 'Customer service settles this with you')}
        >
          {yuan(platformDueFen)}
        </Row>
      )}
      {url ? (
        <img className="code" src={atServer(url)} alt={t('我的收款码', 'My collection code')} />
      ) : (
        <small>
          {t(
            '上传微信或支付宝收款码，邻居付款时就能看到',
            'Add your WeChat or Alipay collection code, and guests see it when they pay',
          )}
        </small>
      )}
      <PictureButton
        label={
          storing.isPending
            ? t('正在上传…', 'Sending…')
            : url
              ? t('更换收款码', 'Replace the code')
              : t('上传收款码', 'Add a collection code')
        }
        onPick={([file]) => file && storing.mutate(file)}
      />
      {storing.error && <Note tone="bad">{storing.error.message}</Note>}
      {url && (
        <AskButton
          title={t('删除收款码', 'Delete the code')}
          look="plain"
          danger
          call="dropCollectionCode"
          input={undefined}
        >
          {t('邻居付款时将看不到它', 'Guests will no longer see it')}
        </AskButton>
      )}
    </Card>
  );
}
