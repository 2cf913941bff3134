import { type ReactNode, useEffect, useState } from 'react';
import { Navigate, useNavigate, useParams } from 'react-router';
import { type Output, send, useDoing, useRead, useSend } from '../kit/api';
import { t, useDevice } from '../kit/device';
import { Field, Form } from '../kit/form';
import { Card, Loaded, Note, Screen } from '../kit/layout';
import { offerWords, PriceList } from '../pile/prices';
import { SignInForm } from '../sign-in/SignInForm';
import { LanguageButton } from '../sign-in/SignInPage';

type Doorway = Output<'doorway'>;

function Accept({ pass, pileCode }: { pass: string; pileCode: string }): ReactNode {
  const navigate = useNavigate();
  // It leaves before anything is read again, since the invitation is then no more.
  const accepting = useDoing(async () => {
    await send('acceptInvite', { pass });
    useDevice.setState({ pileCode });
    navigate('/', { replace: true });
  });
  return <Form doing={accepting} label={t('接受邀请', 'Accept')} onSubmit={() => accepting.mutate(undefined)} />;
}

function AskForm({ pass, doorway: { pileCode, takesRequests } }: { pass: string; doorway: Doorway }): ReactNode {
  const [note, setNote] = useState('');
  const asking = useSend('ask');
  const piles = useRead('piles', undefined, { everyMs: 3000 }).data?.list;
  const requests = useRead('sharing', undefined, { everyMs: 3000 }).data?.requests;
  const isUsable = piles?.some(({ code }) => code === pileCode);
  useEffect(() => {
    if (isUsable) useDevice.setState({ pileCode });
  }, [isUsable, pileCode]);
  if (isUsable) return <Navigate to="/" replace />;
  if (!piles || !requests) return <div className="waiting" />;
  if (!takesRequests) return <Unheard />;
  const asked = requests.find((request) => request.pileCode === pileCode);
  if (asked?.isDeclined)
    return (
      <Note tone="warning">
        {t('桩主没有同意，一周后才能再申请', 'The owner declined. You can ask again after a week')}
      </Note>
    );
  if (asked)
    return (
      <Note tone="good">
        {t(
          '已申请。桩主同意后，您会先看到价格，再开始充电',
          'You have asked. Once the owner approves, you see the price before you start',
        )}
      </Note>
    );
  return (
    <Form doing={asking} label={t('向桩主申请', 'Ask the owner')} onSubmit={() => asking.mutate({ pass, note })}>
      <Field
        name="note"
        label={t('留言（可不填）', 'A message (optional)')}
        placeholder={t('如：3 栋 502', 'Such as your flat')}
        maxLength={100}
        value={note}
        onChange={setNote}
      />
      <small>
        {t(
          '桩主会看到您的称呼，和隐去中间四位的手机号',
          'The owner sees your name, and your phone without its middle digits',
        )}
      </small>
    </Form>
  );
}

function Unheard(): ReactNode {
  return (
    <Note tone="warning">
      {t(
        '桩主还没有登录过，收不到申请。您是桩主的话，请登录',
        'The owner has never signed in, and would not see a request. If it is yours, sign in',
      )}
    </Note>
  );
}

function Door({ pass, doorway }: { pass: string; doorway: Doorway }): ReactNode {
  const { pileCode, ratedKw, prices, invite, takesRequests } = doorway;
  const isSignedIn = useDevice(({ token }) => token !== null);
  return (
    <>
      <Card title={`${pileCode} · ${ratedKw} kW`}>
        {invite && (
          <strong>{t(`${invite.hostName} 邀请您使用这台桩`, `${invite.hostName} invites you to this pile`)}</strong>
        )}
        {invite && <p>{offerWords(invite.offer)}</p>}
        {!invite?.offer.isFamily && (
          <>
            <PriceList prices={prices} />
            <small>
              {invite
                ? t('今天的价格，已含服务费', "Today's prices, with the fee")
                : t(
                    '这是今天的电价，桩主可以另加服务费',
                    "These are today's prices for electricity. The owner may add a fee",
                  )}
            </small>
          </>
        )}
      </Card>
      <Card>
        {!isSignedIn && !takesRequests && <Unheard />}
        {!isSignedIn && <SignInForm pass={takesRequests ? pass : undefined} />}
        {isSignedIn &&
          (invite ? <Accept pass={pass} pileCode={pileCode} /> : <AskForm pass={pass} doorway={doorway} />)}
      </Card>
    </>
  );
}

/** Where a sticker or an invitation leads. */
export function DoorwayPage(): ReactNode {
  const { pass = '' } = useParams();
  return (
    <Screen title={t('在这里充电', 'Charge here')} back="/" aside={<LanguageButton />}>
      <Loaded query={useRead('doorway', { pass })}>{(doorway) => <Door pass={pass} doorway={doorway} />}</Loaded>
    </Screen>
  );
}
