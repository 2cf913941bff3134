import { Input } from 'antd';
import { type ReactNode, useState } from 'react';
import type { Quantity } from '../format';
import type { ControlProps } from './control';
import { typedNumber } from './typed-number';

interface NumberInputProps extends ControlProps<number> {
  /** It is then typed in the unit that people read (kWh, yuan), and held in the one that the API takes (Wh, fen). */
  unit?: Quantity;
  suffix?: string;
}

/** It never rounds, empties or cuts what was typed. Text that is no number is held as NaN, which its form refuses. */
export function NumberInput({ unit, value, onChange, ...control }: NumberInputProps): ReactNode {
  const perUnit = unit?.perUnit ?? 1;
  const [typed, setTyped] = useState('');
  function read(text: string): number | undefined {
    const number = typedNumber(text);
    // 1.1 × 100 is 110.00000000000001 in binary.
    return number && Number((number * perUnit).toPrecision(15));
  }
  function type(text: string): void {
    setTyped(text);
    onChange?.(read(text));
  }

  const held = value ?? undefined;
  const written = held === undefined || Number.isNaN(held) ? '' : String(held / perUnit);
  return (
    <Input
      {...control}
      inputMode="decimal"
      value={Object.is(read(typed), held) ? typed : written}
      onChange={({ target }) => type(target.value)}
      // Shows how it was read.
      onBlur={() => Number.isNaN(held) || setTyped(written)}
    />
  );
}
