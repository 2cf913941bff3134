import { type ReactNode, useEffect } from 'react';
import { send, useRead } from '../kit/api';
import { t } from '../kit/device';
import { moment } from '../kit/format';
import { Card, Row, Screen } from '../kit/layout';
import { Paged } from '../kit/Paged';

export function NoticesPage(): ReactNode {
  const [latest] = useRead('notices', { pageSize: 1 }).data?.list ?? [];
  const unreadId = latest?.isRead === false ? latest.id : undefined;
  useEffect(() => {
    // If it fails they stay unread, which does no harm.
    if (unreadId) send('readNotices', { id: unreadId }).catch(() => {});
  }, [unreadId]);
  return (
    <Screen title={t('通知', 'Notices')} back="/">
      <Card>
        <Paged call="notices" empty={t('还没有通知', 'No notices yet')}>
          {({ id, text, at, path, isRead }) => (
            <Row key={id} to={path} label={isRead ? text : <strong>{text}</strong>} detail={moment(at)} />
          )}
        </Paged>
      </Card>
    </Screen>
  );
}
