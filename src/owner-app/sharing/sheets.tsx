import { type ReactNode, useState } from 'react';
import type { Output } from '../kit/api';
import { useRead } from '../kit/api';
import { t } from '../kit/device';
import { Field } from '../kit/form';
import { Note } from '../kit/layout';
import { PileChoice } from '../kit/PileChoice';
import { Ask, Sheet, showSheet } from '../kit/sheet';
import { useOffer, usualOffer } from './OfferFields';

export type Sharing = Output<'sharing'>;

export function LinkSheet({ token, hasPhone }: { token: string; hasPhone: boolean }): ReactNode {
  const link = `${location.origin}${location.pathname}#/s/${token}`;
  const [isCopied, setCopied] = useState(false);
  return (
    <Sheet title={t('把链接发给对方', 'Send them this link')}>
      <p>
        {hasPhone
          ? t(
              '只有这个手机号能接受，7 天内有效。我们不会给对方发短信',
              'Only that phone can accept it, within 7 days. We send them no text',
            )
          : t('第一个接受的人得到邀请，7 天内有效', 'The first to accept it gets it, within 7 days')}
      </p>
      <input aria-label={t('邀请链接', 'Link')} readOnly value={link} onFocus={({ target }) => target.select()} />
      {/* A page that is not on HTTPS has no clipboard. */}
      {navigator.clipboard && (
        <button
          type="button"
          className="main"
          onClick={() => navigator.clipboard.writeText(link).then(() => setCopied(true))}
        >
          {t('复制链接', 'Copy the link')}
        </button>
      )}
      {isCopied && <Note tone="good">{t('已复制', 'Copied')}</Note>}
    </Sheet>
  );
}

export function InviteSheet({ sharing, codes }: { sharing: Sharing; codes: string[] }): ReactNode {
  const [code, setCode] = useState(codes[0] ?? '');
  const [phone, setPhone] = useState('');
  const hasSms = useRead('about').data?.hasSms ?? true;
  const [offer, fields] = useOffer(usualOffer(sharing.unpaidLimitFen), sharing.platformPercent);
  return (
    <Ask
      title={t('邀请', 'Invite')}
      call="invite"
      input={{ code, phone, offer }}
      onDone={({ token }) => showSheet(<LinkSheet token={token} hasPhone={!!phone.trim()} />)}
    >
      <PileChoice codes={codes} value={code} onChange={setCode} />
      <Field
        name="phone"
        label={t('对方手机号（不填则凭链接）', 'Their phone (or none, for a link)')}
        type="tel"
        value={phone}
        onChange={setPhone}
      />
      {!hasSms && (
        <Note tone="warning">
          {t('对方须先向客服索取登录链接，才能接受', 'To accept, they first need a sign-in link from customer service')}
        </Note>
      )}
      {fields}
    </Ask>
  );
}

export function ApproveSheet({
  sharing,
  request,
}: {
  sharing: Sharing;
  request: Sharing['requests'][number];
}): ReactNode {
  const [offer, fields] = useOffer(usualOffer(sharing.unpaidLimitFen), sharing.platformPercent);
  return (
    <Ask title={t('同意', 'Approve')} call="answer" input={{ id: request.id, offer }}>
      <p>{`${request.guestName} · ${request.pileCode}`}</p>
      {fields}
    </Ask>
  );
}

export function GuestSheet({
  share: { id, version, personName, ...share },
}: {
  share: Sharing['shares'][number];
}): ReactNode {
  const [offer, fields] = useOffer(share.offer, share.platformPercent);
  return (
    <Ask title={t('修改', 'Change')} call="editGuest" input={{ id, version, offer }}>
      <p>
        {t(
          `${personName} 以后的充电按新的条件，对方会收到通知`,
          `It holds for ${personName}'s later charges, and they are told`,
        )}
      </p>
      {fields}
    </Ask>
  );
}
