import type { ReactNode } from 'react';
import type { NoticeKind } from '../../contract/owner-app/account';
import { type Output, request, send, useDoing, useRead, useSend } from '../kit/api';
import { language, t, useDevice } from '../kit/device';
import { Choice } from '../kit/form';
import { day } from '../kit/format';
import { Card, Loaded, Note, Row, Screen } from '../kit/layout';
import { AskButton } from '../kit/sheet';
import { isInWechat } from '../sign-in/wechat';

type Profile = Output<'profile'>;

function NoticeSwitches({ profile }: { profile: Profile }): ReactNode {
  const choosing = useSend('choose');
  const muted = (choosing.isPending && choosing.variables.mutedNotices) || profile.mutedNotices;
  const names: Record<NoticeKind, string> = {
    finished: t('充电结束', 'A charge has finished'),
    interrupted: t('充电中断', 'A charge was cut short'),
    planMissed: t('计划没有开始或来不及', 'A plan did not start, or is late'),
    fault: t('桩有故障', 'A fault'),
    request: t('申请和邀请', 'Requests and invitations'),
    service: t('预约、报价和完工', 'Appointments, quotes and finished work'),
    money: t('付款和收款', 'Money due and paid'),
  };
  return (
    <Card title={t('通知', 'Notices')}>
      {(Object.keys(names) as NoticeKind[]).map((kind) => (
        <label key={kind} className="row">
          <span className="grow">{names[kind]}</span>
          <input
            type="checkbox"
            checked={!muted.includes(kind)}
            onChange={({ target }) =>
              choosing.mutate({
                mutedNotices: target.checked ? muted.filter((other) => other !== kind) : [...muted, kind],
              })
            }
          />
        </label>
      ))}
      {choosing.error && <Note tone="bad">{choosing.error.message}</Note>}
    </Card>
  );
}

async function saveMyData(): Promise<void> {
  const href = URL.createObjectURL(await (await request('download', {})).blob());
  Object.assign(document.createElement('a'), { href, download: 'homepile.json' }).click();
}

function Privacy({ askedAt }: { askedAt: string | null }): ReactNode {
  const saving = useDoing(saveMyData);
  return (
    <Card title={t('个人信息', 'My data')}>
      {isInWechat() ? (
        <small>
          {t(
            '要下载个人数据，请从右上角菜单在浏览器中打开',
            "To download your data, open this in a browser from WeChat's menu",
          )}
        </small>
      ) : (
        <button type="button" aria-busy={saving.isPending} onClick={() => saving.mutate(undefined)}>
          {t('下载我的数据', 'Download my data')}
        </button>
      )}
      {saving.error && <Note tone="bad">{saving.error.message}</Note>}
      {askedAt && (
        <Note tone="warning">
          {t(
            `您在 ${day(askedAt)} 申请了注销，客服会联系您`,
            `You asked for erasure on ${day(askedAt)}. Staff will contact you`,
          )}
        </Note>
      )}
      <AskButton
        title={askedAt ? t('撤回注销申请', 'Withdraw the request') : t('申请注销', 'Ask for erasure')}
        look="plain"
        danger={!askedAt}
        call="askErasure"
        input={{ isWanted: !askedAt }}
      >
        {askedAt
          ? t('您的信息会照常保留', 'Your data stays as it is')
          : t(
              '客服核实后，会永久删除您的姓名、手机号、地址、车辆和充电卡，并结束共享；账单的金额会匿名保留。在那之前可以撤回',
              'Once staff have checked it, your name, phone, address, cars and cards are deleted for good, and your shares end. The amounts of bills stay, with no name. Until then you can withdraw it',
            )}
      </AskButton>
    </Card>
  );
}

function Devices({ devices }: Pick<Profile, 'devices'>): ReactNode {
  return (
    <Card title={t('已登录的设备', 'Signed in on')}>
      {devices.map(({ id, system, hasWechat, isThis, createdAt }) => (
        <Row
          key={id}
          label={[
            system ?? t('未知设备', 'A device'),
            hasWechat && t('微信', 'WeChat'),
            isThis && t('本机', 'this one'),
          ]
            .filter(Boolean)
            .join(' · ')}
          detail={t(`${day(createdAt)} 登录`, `Since ${day(createdAt)}`)}
        >
          <AskButton title={t('退出登录', 'Sign out')} look="plain" danger call="signOut" input={{ id }}>
            {t('这台设备需要重新登录才能再用', 'That device has to sign in again')}
          </AskButton>
        </Row>
      ))}
    </Card>
  );
}

export function SettingsPage(): ReactNode {
  function speak(chosen: 'zh' | 'en'): void {
    useDevice.setState({ language: chosen });
    // For the notices that go by WeChat. The next sign-in sets it too.
    send('choose', { language: chosen }).catch(() => {});
  }
  return (
    <Screen title={t('设置和隐私', 'Settings and privacy')} back="/me">
      <Choice
        label={t('语言', 'Language')}
        options={[
          ['zh', '中文'],
          ['en', 'English'],
        ]}
        value={language()}
        onChange={speak}
      />
      <Loaded query={useRead('profile')}>
        {(profile) => (
          <>
            <NoticeSwitches profile={profile} />
            <Devices devices={profile.devices} />
            <Privacy askedAt={profile.erasureAskedAt} />
          </>
        )}
      </Loaded>
    </Screen>
  );
}
