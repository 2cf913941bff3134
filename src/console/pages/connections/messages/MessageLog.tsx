import { Typography } from 'antd';
import type { ReactNode } from 'react';
import type { PileMessage } from '../../../../contract/connections/connections';
import { listPileMessages } from '../../../../contract/connections/connections';
import type { Labels } from '../../../kit/display/StatusTag';
import { BLANK, dateTime } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useEmbeddedList } from '../../../kit/list/use-list';
import styles from './messages.module.css';
import { useText } from './text';

const DIRECTIONS: Labels<PileMessage['direction']> = {
  in: { zh: '桩 → 平台', en: 'Pile → server' },
  out: { zh: '平台 → 桩', en: 'Server → pile' },
  link: { zh: '连接', en: 'Connection' },
};

/** The type, id and action at the start of an OCPP call. The excerpt drops them, as they add nothing to the row. */
const FRAME_HEAD = /^\[\s*2\s*,[^{]*/;

/** Indents JSON. Anything else, such as a frame that was cut short, is shown as it came. */
function indentJson(body: string | null): string {
  try {
    return body === null ? BLANK : JSON.stringify(JSON.parse(body), null, 2);
  } catch {
    return String(body);
  }
}

function Exchange({ message }: { message: PileMessage }): ReactNode {
  const t = useText();
  return (
    <div className={styles.exchange}>
      {(['request', 'reply'] as const).map((part) => (
        <div key={part}>
          <Typography.Text type="secondary">{t(part)}</Typography.Text>
          <pre>{indentJson(message[part])}</pre>
        </div>
      ))}
    </div>
  );
}

export function MessageLog({ pileId }: { pileId: number }): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={t('messages')}
      summary={t('messagesKept')}
      list={useEmbeddedList(listPileMessages, { pileId })}
      columns={[
        { field: 'at', title: t('time'), format: dateTime },
        { field: 'direction', title: t('direction'), labels: DIRECTIONS },
        { field: 'action', title: t('messageType'), filter: 'text' },
        {
          field: 'request',
          title: t('request'),
          render: ({ request }) => <code className={styles.excerpt}>{request?.replace(FRAME_HEAD, '')}</code>,
        },
        { field: 'reply', title: t('reply'), width: 320, hidden: true },
        {
          field: 'deviations',
          title: t('deviations'),
          width: 320,
          filter: { name: 'deviant', labels: { true: { zh: '只看有偏差的', en: 'Only with deviations' } } },
          render: ({ deviations }) =>
            deviations.length ? <Typography.Text type="warning">{deviations.join('; ')}</Typography.Text> : BLANK,
        },
      ]}
      tableProps={{
        expandable: {
          rowExpandable: ({ request, reply }) => Boolean(request ?? reply),
          expandedRowRender: (message) => <Exchange message={message} />,
        },
      }}
      empty={t('noMessages')}
    />
  );
}
