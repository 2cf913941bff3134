import { Button, Input } from 'antd';
import type { ReactNode } from 'react';
import type { Endpoint, InputOf } from '../../../contract/kernel/endpoint';
import { useCan } from '../Can';
import { EndpointForm, Field } from './EndpointForm';
import { useText } from './text';
import { useEndpointForm } from './use-endpoint-form';

interface CommentFormProps<E extends Endpoint> {
  endpoint: E;
  /** The input that identifies the record, such as its `id`. */
  fixed: Partial<InputOf<E>>;
  /** The endpoint's field for the words. */
  name: keyof InputOf<E> & string;
  /** Keeps what is typed through a reload. */
  draftKey?: string;
}

/** Adds a comment to a record's history. It is left out for a user who may not. */
export function CommentForm<E extends Endpoint>({ endpoint, fixed, name, draftKey }: CommentFormProps<E>): ReactNode {
  const t = useText();
  const form = useEndpointForm({
    endpoint,
    fixed,
    draftKey,
    onSaved: (): void => (form.discardDraft ?? form.antd.resetFields)(),
  });
  if (!useCan()(endpoint)) return null;
  return (
    <EndpointForm form={form}>
      <Field name={name} label={t('comment')} required={false}>
        <Input.TextArea autoSize={{ minRows: 2, maxRows: 8 }} />
      </Field>
      <Button loading={form.saving} onClick={form.submit}>
        {t('addComment')}
      </Button>
    </EndpointForm>
  );
}
