import { AutoComplete, Input } from 'antd';
import type { ReactNode } from 'react';
import { Icon } from '../../../kit/icons/Icon';
import { Trial } from '../parts/Specimen';
import { Controls } from './Controls';
import styles from './controls.module.css';
import { useText } from './text';

function completionsOf(typed: string): { value: string }[] {
  if (!typed || typed.includes('@')) return [];
  return ['example.com', 'example.org', 'example.net'].map((domain) => ({ value: `${typed}@${domain}` }));
}

export default function InputPage(): ReactNode {
  const t = useText();
  return (
    <Controls>
      <Trial title={t('pileCode')} hint={t('codeHint')} initial="HP-0007">
        {(control) => (
          <Input
            {...control}
            allowClear
            className={styles.field}
            maxLength={48}
            prefix={<Icon name="charging-pile-line" />}
            onChange={({ target }) => control.onChange(target.value.toUpperCase())}
          />
        )}
      </Trial>
      <Trial title={t('mailbox')} hint={t('mailboxHint')} initial="">
        {(control) => (
          <AutoComplete {...control} className={styles.field} maxLength={254} options={completionsOf(control.value)} />
        )}
      </Trial>
      <Trial title={t('key')} initial="" show={({ length }) => t('characters', { length })}>
        {(control) => (
          <Input.Password
            {...control}
            className={styles.field}
            autoComplete="new-password"
            maxLength={64}
            onChange={({ target }) => control.onChange(target.value)}
          />
        )}
      </Trial>
      <Trial title={t('note')} initial="">
        {(control) => (
          <Input.TextArea
            {...control}
            showCount
            autoSize={{ minRows: 2 }}
            maxLength={200}
            style={{ marginBottom: 8 }}
            onChange={({ target }) => control.onChange(target.value)}
          />
        )}
      </Trial>
    </Controls>
  );
}
