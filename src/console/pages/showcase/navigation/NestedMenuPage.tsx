import { Input } from 'antd';
import type { ReactNode } from 'react';
import { Trial } from '../parts/Specimen';
import { useText } from './text';

export default function NestedMenuPage(): ReactNode {
  const t = useText();
  return (
    <Trial title={t('nested')} hint={t('nestedHint')} initial="">
      {(control) => (
        <Input
          {...control}
          placeholder={t('note')}
          maxLength={200}
          style={{ width: 320 }}
          onChange={({ target }) => control.onChange(target.value)}
        />
      )}
    </Trial>
  );
}
