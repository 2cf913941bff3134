import { Button, Checkbox, Form, Input, Radio, Switch } from 'antd';
import type { ReactNode } from 'react';
import { LANGUAGES } from '../../../contract/kernel/text';
import { editWebhook, listWebhooks, type Webhook, type WebhookFormat } from '../../../contract/webhooks/webhooks';
import { findRow } from '../../kit/api/list-endpoint';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { ClientField } from '../../kit/pickers/parties';
import { LANGUAGE_NAMES, useLanguage, useSay } from '../../kit/text';
import { FORMAT_LABELS } from './labels';
import { useText } from './text';

function randomSecret(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(20)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** The address and the secret. The server never returns them, so an empty field keeps the stored value. */
function SecretFields({ webhook }: { webhook: Webhook | undefined }): ReactNode {
  const t = useText();
  const form = Form.useFormInstance();
  const format: WebhookFormat = Form.useWatch('format') ?? webhook?.format ?? 'dingtalk';
  const kept = webhook?.format === format ? webhook : undefined;
  const generate = format === 'plain' && (
    <Button type="link" size="small" onClick={() => form.setFieldValue('secret', randomSecret())}>
      {t('generate')}
    </Button>
  );
  return (
    <>
      <Field name="url" label={t('url')} extra={t('urlHelp')} required={!kept}>
        <Input placeholder={kept ? `${kept.host} · ${t('keep')}` : 'https://'} />
      </Field>
      {format !== 'wecom' && (
        <Field name="secret" label={t('secret')} extra={t(`${format}Help`)} required={format === 'plain' && !kept}>
          <Input placeholder={kept?.signed ? t('keep') : ''} suffix={generate || <span />} />
        </Field>
      )}
      {kept?.signed && format !== 'plain' && (
        <Field name="unsign" valuePropName="checked">
          <Checkbox>{t('unsign')}</Checkbox>
        </Field>
      )}
    </>
  );
}

function CriticalOnlyField(): ReactNode {
  const t = useText();
  if (Form.useWatch('clientId')) return null;
  return (
    <Field name="criticalOnly" label={t('criticalOnly')}>
      <Switch />
    </Field>
  );
}

export function WebhookDialog({ webhook }: { webhook: Webhook | undefined }): ReactNode {
  const t = useText();
  const say = useSay();
  return (
    <FormDialog
      title={t(webhook ? 'edit' : 'add')}
      endpoint={editWebhook}
      record={webhook}
      reload={(id) => findRow(listWebhooks, {}, id)}
      initial={{ format: 'dingtalk', language: useLanguage(), enabled: true, criticalOnly: false }}
      toInput={({ secret, unsign, ...rest }) => (secret || unsign ? { ...rest, secret } : rest)}
    >
      <Field name="name" label={t('name')}>
        <Input />
      </Field>
      <Field name="format" label={t('format')}>
        <Radio.Group options={Object.entries(FORMAT_LABELS).map(([value, label]) => ({ value, label: say(label) }))} />
      </Field>
      <SecretFields webhook={webhook} />
      <Field name="language" label={t('language')}>
        <Radio.Group options={LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] }))} />
      </Field>
      <ClientField hint={t('clientHint')} />
      <FieldRow>
        <CriticalOnlyField />
        <Field name="enabled" label={t('enabled')}>
          <Switch />
        </Field>
      </FieldRow>
    </FormDialog>
  );
}
