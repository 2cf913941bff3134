import { useMutation } from '@tanstack/react-query';
import { Alert, Button, Flex, Form, Input } from 'antd';
import { type ReactNode, useId, useState } from 'react';
import { Copyable } from '../../../kit/display/Copyable';
import { StatusTag } from '../../../kit/display/StatusTag';
import { download } from '../../../kit/download';
import { FieldRow } from '../../../kit/form/EndpointForm';
import styles from './api-reference.module.css';
import { exampleOf, type Operation } from './document';
import { type Answer, curlOf, type Draft, sendDraft } from './request';
import { useText } from './text';

const MOST_SHOWN = 50_000;

function Reply({ answer: { status, tookMs, text, body }, topic }: { answer: Answer; topic: string }): ReactNode {
  const t = useText();
  const words = t('took', { status, ms: tookMs });
  const extension = /json|csv/.exec(body.type)?.[0] ?? 'xlsx';
  return (
    <section aria-label={t('reply')}>
      <Flex gap="small" align="center" wrap>
        <StatusTag label={{ zh: words, en: words, tone: status < 300 ? 'good' : 'bad' }} />
        <Button size="small" onClick={() => download(body, `${topic}.${extension}`)}>
          {t('saveReply')}
        </Button>
        {text.length > MOST_SHOWN && t('cut')}
      </Flex>
      {extension !== 'xlsx' && <pre className={styles.reply}>{text.slice(0, MOST_SHOWN)}</pre>}
    </section>
  );
}

/** Sends a real request. Give it the operation's path as its key, so that each starts afresh. */
export function TryIt({ operation }: { operation: Operation }): ReactNode {
  const t = useText();
  const id = useId();
  const { carrier, input, method, access, topic } = operation;
  const [draft, setDraft] = useState<Draft>({
    fields: {},
    key: '',
    json: JSON.stringify(input ? exampleOf(input) : {}, null, 2),
  });
  const sending = useMutation({ mutationFn: () => sendDraft(operation, draft) });
  const names = carrier === 'json' ? [] : Object.keys(input?.properties ?? {});

  function control(name: string): ReactNode {
    if (carrier === 'multipart' && name === 'file') {
      return (
        <input id={id + name} type="file" onChange={({ target }) => setDraft({ ...draft, file: target.files?.[0] })} />
      );
    }
    const type = (value: string): void => setDraft({ ...draft, fields: { ...draft.fields, [name]: value } });
    return <Input id={id + name} value={draft.fields[name]} onChange={({ target }) => type(target.value)} />;
  }

  return (
    <Form layout="vertical" autoComplete="off" onFinish={() => sending.mutate()}>
      <FieldRow>
        {names.map((name) => (
          <Form.Item key={name} label={name} htmlFor={id + name} required={input?.required?.includes(name)}>
            {control(name)}
          </Form.Item>
        ))}
      </FieldRow>
      {carrier === 'json' && input && (
        <Form.Item label={t('body')} htmlFor={`${id}-body`}>
          <Input.TextArea
            id={`${id}-body`}
            className={styles.code}
            rows={6}
            spellCheck={false}
            value={draft.json}
            onChange={({ target }) => setDraft({ ...draft, json: target.value })}
          />
        </Form.Item>
      )}
      {access !== 'public' && (
        <Form.Item label={t('otherKey')} htmlFor={`${id}-key`}>
          <Input
            id={`${id}-key`}
            placeholder="hpk_…"
            value={draft.key}
            onChange={({ target }) => setDraft({ ...draft, key: target.value })}
          />
        </Form.Item>
      )}
      <Flex vertical gap="middle">
        <Copyable>{curlOf(operation, draft)}</Copyable>
        {method === 'POST' && <Alert type="warning" showIcon title={t('real')} />}
        <div>
          <Button type="primary" htmlType="submit" loading={sending.isPending}>
            {t('send')}
          </Button>
        </div>
        {sending.error && <Alert type="error" showIcon title={sending.error.message} />}
        {sending.data && <Reply answer={sending.data} topic={topic} />}
      </Flex>
    </Form>
  );
}
