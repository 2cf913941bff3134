import { Input } from 'antd';
import type { ReactNode } from 'react';
import { useUnsavedInput } from '../../../kit/tab';
import { Trial } from '../parts/Specimen';
import { useText } from './text';

function Note({ value, onChange, ...control }: { value: string; onChange(value: string): void }): ReactNode {
  const t = useText();
  useUnsavedInput(value !== '');
  return (
    <Input
      {...control}
      value={value}
      placeholder={t('note')}
      maxLength={200}
      style={{ width: 320 }}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

export default function NestedMenuPage(): ReactNode {
  const t = useText();
  return (
    <Trial title={t('nested')} hint={t('nestedHint')} initial="">
      {(control) => <Note {...control} />}
    </Trial>
  );
}
