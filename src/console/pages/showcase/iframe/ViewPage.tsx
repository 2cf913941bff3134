import { Alert, Card, Typography } from 'antd';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { useTabTitle } from '../../../kit/tab';
import { isWebAddress } from '../parts/web-address';
import { useText } from './text';

export default function ViewPage(): ReactNode {
  const t = useText();
  const [query] = useSearchParams();
  const url = query.get('url') ?? '';
  const host = isWebAddress(url) ? new URL(url).host : undefined;
  const title = query.get('title')?.trim().slice(0, 40) || host;
  useTabTitle(title);

  if (!host) {
    return (
      <Alert
        type="warning"
        showIcon
        title={t('refused')}
        action={<Link to="/other/iframe/search">{t('enterOne')}</Link>}
      />
    );
  }
  const newWindow = (
    <Typography.Link href={url} target="_blank" rel="noopener noreferrer">
      {t('newWindow')}
    </Typography.Link>
  );
  return (
    // The host is always in view, so that a page cannot pose as part of the console.
    <Card size="small" title={host} extra={newWindow}>
      <iframe
        src={url}
        title={title}
        // Never `allow-same-origin`: with scripts, a page from our own host could then read the token.
        sandbox="allow-scripts allow-forms"
        referrerPolicy="no-referrer"
        style={{
          display: 'block',
          width: '100%',
          height: 'max(360px, 100vh - var(--shell-top) - 170px)',
          border: 0,
          background: '#fff',
        }}
      />
    </Card>
  );
}
