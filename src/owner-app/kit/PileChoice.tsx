import type { ReactNode } from 'react';
import { t } from './device';
import { Choice } from './form';

/** Shown only to someone who has several. */
export function PileChoice({
  codes,
  value,
  onChange,
}: {
  codes: string[];
  value: string;
  onChange(code: string): void;
}): ReactNode {
  return (
    codes.length > 1 && (
      <Choice
        label={t('充电桩', 'Pile')}
        options={codes.map((code) => [code, code])}
        value={value}
        onChange={onChange}
      />
    )
  );
}
