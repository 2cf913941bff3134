import { Flex, Select, Typography } from 'antd';
import { type ReactNode, useId } from 'react';
import { ENCODINGS, type Encoding } from '../../../contract/imports/imports';
import styles from './imports.module.css';
import { useText } from './text';
import type { Draft } from './use-draft';

/** Lets the user overrule the server's guess of a text file's encoding. */
export function EncodingChoice({ draft: { options, change, preview, busy, failure } }: { draft: Draft }): ReactNode {
  const t = useText();
  const id = useId();
  // While a choice is being cleared, or after that failed, the preview still has the chosen encoding and no guess.
  const guessed = busy || failure ? undefined : preview?.encoding;
  return (
    <Flex gap="small" align="center" wrap>
      <label htmlFor={id}>{t('encoding')}</label>
      <Select<Encoding>
        id={id}
        className={styles.encoding}
        allowClear={options.encoding !== undefined}
        placeholder={t('automatic')}
        popupMatchSelectWidth={false}
        value={options.encoding ?? guessed}
        options={ENCODINGS.map((value) => ({ value, label: t(value) }))}
        onChange={(encoding) => change({ encoding })}
      />
      <Typography.Text type="secondary">{t('encodingHint')}</Typography.Text>
    </Flex>
  );
}
