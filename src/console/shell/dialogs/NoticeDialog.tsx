import { Alert, Avatar, Button, Drawer, Empty, Tabs } from 'antd';
import { type ReactElement, useEffect } from 'react';
import { clearNotices, NOTICE_KINDS, type Notice } from '../../../contract/accounts/notices';
import { useAction } from '../../kit/api/hooks';
import { message } from '../../kit/feedback';
import { Icon } from '../../kit/icons/Icon';
import { usePlace } from '../../kit/location';
import { SafeHtml } from '../../kit/SafeHtml';
import { useSession } from '../../kit/session';
import styles from './Dialogs.module.css';
import type { DialogProps } from './props';
import { useText } from './text';
import { useNotices } from './useNotices';

function NoticeList({ notices }: { notices: Notice[] }): ReactElement {
  const t = useText();
  const timeZone = useSession((session) => session.timeZone);
  if (!notices.length) return <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('noNotices')} />;
  return (
    <ul className={styles.notices}>
      {notices.map(({ id, kind, notice, email, image, at }) => (
        <li key={id}>
          <Avatar
            className={styles.sender}
            src={image || undefined}
            alt=""
            icon={<Icon name={kind === 'email' ? 'mail-line' : 'notification-3-line'} />}
          />
          <div>
            <SafeHtml html={notice} />
            <small>
              <time dateTime={at}>{new Date(at).toLocaleString('sv-SE', { timeZone })}</time> {email}
            </small>
          </div>
        </li>
      ))}
    </ul>
  );
}

export default function NoticeDialog({ open, onClose }: DialogProps): ReactElement {
  const t = useText();
  const { data, error, isLoading } = useNotices();
  const clear = useAction(clearNotices, { announce: false });
  // Close the drawer when a notice's link is clicked, so that it does not cover the new page.
  useEffect(() => usePlace.subscribe(onClose), [onClose]);

  const tabs = NOTICE_KINDS.map((kind) => {
    const notices = data?.list.filter((notice) => notice.kind === kind) ?? [];
    const label = notices.length ? `${t(kind)} (${notices.length})` : t(kind);
    return { key: kind, label, children: <NoticeList notices={notices} /> };
  });
  const clearButton = (
    <Button
      block
      disabled={!data?.total}
      loading={clear.isPending}
      onClick={() => clear.mutate(undefined, { onSuccess: () => message.success(t('noticesCleared')) })}
    >
      {t('clearNotices')}
    </Button>
  );

  return (
    <Drawer
      open={open}
      onClose={onClose}
      title={t('noticesTitle')}
      loading={isLoading}
      footer={clearButton}
      styles={{ body: { paddingTop: 4 } }}
    >
      {error ? <Alert type="error" showIcon title={error.message} /> : <Tabs items={tabs} />}
    </Drawer>
  );
}
