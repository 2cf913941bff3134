import { type ReactNode, useEffect } from 'react';
import { Navigate, NavLink, Outlet, Route, Routes, useLocation } from 'react-router';
import { NoticesPage } from './account/NoticesPage';
import { ProfilePage } from './account/ProfilePage';
import { SettingsPage } from './account/SettingsPage';
import { BillPage } from './bills/BillPage';
import { BillsPage } from './bills/BillsPage';
import { StatementPage } from './bills/StatementPage';
import { useRead } from './kit/api';
import { t, useDevice } from './kit/device';
import { Icon, type IconName } from './kit/Icon';
import { Loaded, Note, Screen } from './kit/layout';
import { ServicePhone } from './kit/ServicePhone';
import { closeSheet, SheetHost } from './kit/sheet';
import { PilePage } from './pile/PilePage';
import { PlanPage } from './pile/PlanPage';
import { ServicePage } from './service/ServicePage';
import { DoorwayPage } from './sharing/DoorwayPage';
import { SharingPage } from './sharing/SharingPage';
import { LinkPage, SignInPage } from './sign-in/SignInPage';
import { useWechatSignIn } from './sign-in/wechat';

function SignedIn(): ReactNode {
  const tabs: [string, IconName, string][] = [
    ['/', 'bolt', t('充电', 'Charge')],
    ['/bills', 'bill', t('账单', 'Bills')],
    ['/sharing', 'people', t('共享', 'Sharing')],
    ['/me', 'person', t('我的', 'Me')],
  ];
  return (
    <>
      <Outlet />
      <nav>
        {tabs.map(([to, icon, label]) => (
          <NavLink key={to} to={to}>
            <Icon name={icon} />
            {label}
          </NavLink>
        ))}
      </nav>
    </>
  );
}

function Pages({ wechatUrl }: { wechatUrl: string | null }): ReactNode {
  const token = useDevice((device) => device.token);
  const { pathname } = useLocation();
  // biome-ignore lint/correctness/useExhaustiveDependencies: it runs whenever the page or the person changes
  useEffect(() => {
    closeSheet();
    scrollTo(0, 0);
  }, [pathname, token]);
  if (useWechatSignIn(wechatUrl)) return <div className="waiting" />;
  return (
    <>
      <Routes>
        <Route path="/s/:pass" element={<DoorwayPage />} />
        <Route path="/link/:secret" element={<LinkPage />} />
        <Route element={token ? <SignedIn /> : <SignInPage />}>
          <Route index element={<PilePage />} />
          <Route path="/plan/:code" element={<PlanPage />} />
          <Route path="/bills" element={<BillsPage />} />
          <Route path="/bills/statement" element={<StatementPage />} />
          <Route path="/bills/:id" element={<BillPage />} />
          <Route path="/sharing" element={<SharingPage />} />
          <Route path="/me" element={<ProfilePage />} />
          <Route path="/me/notices" element={<NoticesPage />} />
          <Route path="/me/service" element={<ServicePage />} />
          <Route path="/me/settings" element={<SettingsPage />} />
        </Route>
        <Route path="*" element={<Navigate to="/" replace />} />
      </Routes>
      <SheetHost />
    </>
  );
}

export function App(): ReactNode {
  const language = useDevice((device) => device.language);
  const about = useRead('about');
  useEffect(() => {
    document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
  }, [language]);
  if (about.data?.isOn) return <Pages key={language} wechatUrl={about.data.wechatUrl} />;
  return (
    <Screen title={t('我的充电桩', 'My pile')}>
      <Loaded query={about}>
        {() => (
          <>
            <Note>车主端尚未开通。The app is not switched on yet.</Note>
            <ServicePhone />
          </>
        )}
      </Loaded>
    </Screen>
  );
}
