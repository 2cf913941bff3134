import { useQuery } from '@tanstack/react-query';
import { Button, Card, Empty, Flex, Input, Tag, Typography } from 'antd';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'react-router';
import { describeAction, describeTopic } from '../../../../contract/kernel/action-words';
import { apiUrl } from '../../../kit/api/transport';
import { Loaded } from '../../../kit/display/Loaded';
import { HeadCard, Page } from '../../../kit/display/Page';
import { Icon } from '../../../kit/icons/Icon';
import { useSay } from '../../../kit/text';
import styles from './api-reference.module.css';
import { type OpenApi, type Operation, operationsOf } from './document';
import { FieldTable } from './FieldTable';
import { TryIt } from './TryIt';
import { useText } from './text';

const DOCUMENT = '/openapi.json';
const FIRST_SHOWN = '/pile/getList';

async function fetchDocument(): Promise<OpenApi> {
  const response = await fetch(apiUrl(DOCUMENT));
  if (!response.ok) throw new Error(`Request failed with status code ${response.status}`);
  return response.json();
}

interface IndexProps {
  operations: Operation[];
  chosen: Operation | undefined;
  choose(path: string): void;
}

function Index({ operations, chosen, choose }: IndexProps): ReactNode {
  const t = useText();
  const say = useSay();
  const [sought, setSought] = useState('');
  const words = sought.toLowerCase().split(/\s+/);
  const matches = operations.filter(({ path, summary, topic }) => {
    const text = [path, summary, describeTopic(topic).zh, describeAction(path).zh].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const topics = [...new Set(matches.map(({ topic }) => topic))];
  return (
    <Card size="small" className={styles.index}>
      <Flex vertical gap="small">
        <Input
          allowClear
          aria-label={t('search')}
          placeholder={t('search')}
          prefix={<Icon name="search-line" />}
          value={sought}
          onChange={({ target }) => setSought(target.value)}
        />
        <nav aria-label={t('endpoints')}>
          {!matches.length && <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('noMatch')} />}
          {topics.map((topic) => (
            <div key={topic}>
              <h2>{say(describeTopic(topic))}</h2>
              {matches
                .filter((operation) => operation.topic === topic)
                .map(({ method, path, summary }) => (
                  <button
                    key={path}
                    type="button"
                    title={summary}
                    aria-current={path === chosen?.path}
                    onClick={() => choose(path)}
                  >
                    <b>{method}</b> {path}
                  </button>
                ))}
            </div>
          ))}
        </nav>
        <Button href={apiUrl(DOCUMENT)} download="homepile-openapi.json" icon={<Icon name="download-2-line" />}>
          {t('download')}
        </Button>
      </Flex>
    </Card>
  );
}

function Details({ document, operation }: { document: OpenApi; operation: Operation }): ReactNode {
  const t = useText();
  const { method, path, summary, access, isPersonal, input, output, mediaTypes } = operation;
  const who =
    access === 'public' || access === 'signedIn' || access === 'member' ? t(access) : `${t('access')} ${access}`;
  const tags = [who, isPersonal && t('personal')].map((words) => words && <Tag key={words}>{words}</Tag>);
  return (
    <Page>
      <HeadCard title={`${method} /api${path}`} tags={tags}>
        <Typography.Paragraph lang="en">{summary}</Typography.Paragraph>
        <Typography.Text type="secondary">{t('intro')}</Typography.Text>
      </HeadCard>
      <Card title={t('input')}>
        <FieldTable document={document} schema={input} withRules />
      </Card>
      <Card title={t('tryIt')}>
        <TryIt key={path} operation={operation} />
      </Card>
      <Card title={t('output')}>
        {output ? <FieldTable document={document} schema={output} /> : t('file', { types: mediaTypes.join(', ') })}
      </Card>
    </Page>
  );
}

/** Shows the server's own OpenAPI document, so it needs no other host and is never out of date. */
export default function ApiReferencePage(): ReactNode {
  const [params, setParams] = useSearchParams();
  const query = useQuery({ queryKey: [DOCUMENT], queryFn: fetchDocument, staleTime: Number.POSITIVE_INFINITY });

  function render(document: OpenApi): ReactNode {
    const operations = operationsOf(document);
    const chosen = operations.find(({ path }) => path === (params.get('path') ?? FIRST_SHOWN)) ?? operations[0];
    return (
      <div className={styles.page}>
        <Index operations={operations} chosen={chosen} choose={(path) => setParams({ path }, { replace: true })} />
        {chosen && <Details document={document} operation={chosen} />}
      </div>
    );
  }
  return <Loaded query={query}>{render}</Loaded>;
}
