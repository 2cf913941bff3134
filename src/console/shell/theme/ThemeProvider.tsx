import { ConfigProvider, message, notification } from 'antd';
import enUS from 'antd/es/locale/en_US';
import zhCN from 'antd/es/locale/zh_CN';
import { type ReactElement, type ReactNode, useEffect, useLayoutEffect, useMemo } from 'react';
import { useIsDark } from '../../kit/appearance';
import { provideFeedback } from '../../kit/feedback';
import { useLanguage } from '../../kit/text';
import { useTheme } from '../../kit/theme';
import { antdTheme } from './palette';

const MESSAGES = { duration: 3, maxCount: 3 };
/** Notifications go where they cover neither the header's buttons nor the tab bar. */
const NOTIFICATIONS = { placement: 'bottomRight' } as const;
const BUTTONS = { autoInsertSpace: false };

/** Read only at start, because switching antd's motion off later would mount every page afresh. */
const WANTS_MOTION = !matchMedia('(prefers-reduced-motion: reduce)').matches;

function FeedbackHost(): ReactElement {
  const [messageApi, messages] = message.useMessage(MESSAGES);
  const [notificationApi, notifications] = notification.useNotification(NOTIFICATIONS);
  useEffect(
    () => provideFeedback({ message: messageApi, notification: notificationApi }),
    [messageApi, notificationApi],
  );
  return (
    <>
      {messages}
      {notifications}
    </>
  );
}

export function ThemeProvider({ children }: { children: ReactNode }): ReactElement {
  const themeName = useTheme((theme) => theme.themeName);
  const isDark = useIsDark();
  const language = useLanguage();
  const theme = useMemo(() => antdTheme(themeName, isDark, WANTS_MOTION), [themeName, isDark]);
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = isDark ? 'dark' : 'light';
  }, [isDark]);

  return (
    <ConfigProvider theme={theme} locale={language === 'zh' ? zhCN : enUS} button={BUTTONS}>
      <FeedbackHost />
      {children}
    </ConfigProvider>
  );
}
