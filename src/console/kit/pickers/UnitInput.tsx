import { InputNumber } from 'antd';
import type { ReactNode } from 'react';
import type { Quantity } from '../format';
import type { ControlProps } from './control';

/** Typed in the unit that people read (kWh, yuan), and held as the whole number that the API takes (Wh, fen). */
export function UnitInput({ unit, value, onChange, ...control }: ControlProps<number> & { unit: Quantity }): ReactNode {
  return (
    <InputNumber
      {...control}
      style={{ width: '100%' }}
      inputMode="decimal"
      precision={unit.decimals}
      value={typeof value === 'number' ? value / unit.perUnit : null}
      onChange={(typed) => onChange?.(typed === null ? undefined : Math.round(typed * unit.perUnit))}
    />
  );
}
