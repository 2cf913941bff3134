import { Select, Spin } from 'antd';
import { type ReactNode, useEffect, useState } from 'react';
import type { InputOf } from '../../../contract/kernel/endpoint';
import { useApi } from '../api/hooks';
import type { ListEndpoint, PageOf, RowOf } from '../api/list-endpoint';
import { useCan } from '../Can';
import type { ControlProps } from './control';

const TYPING_PAUSE_MS = 250;
const MOST_SHOWN = 50;

export interface PickerProps extends ControlProps<number | string> {
  /** The name of the record that is already chosen, which the first page of choices may not hold. */
  chosenName?: string | null | undefined;
}

interface RecordPickerProps<E extends ListEndpoint> extends PickerProps {
  endpoint: E;
  /** The list's filters for what was typed. */
  search(typed: string | undefined): InputOf<E>;
  nameOf(row: RowOf<E>): string;
}

/** Picks a record's id by searching its list on the server, so that it works with any number of them. */
export function RecordPicker<E extends ListEndpoint>(props: RecordPickerProps<E>): ReactNode {
  const { endpoint, search, nameOf, chosenName, value, onChange, ...control } = props;
  const [typed, setTyped] = useState('');
  const [sought, setSought] = useState('');
  const [picked, setPicked] = useState<{ value: number; label: string }>();
  useEffect(() => {
    const timer = setTimeout(() => setSought(typed.trim().slice(0, 30)), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  const enabled = useCan()(endpoint);
  const input = { ...(search(sought || undefined) as object), pageSize: MOST_SHOWN } as InputOf<E>;
  const { data, isFetching } = useApi(endpoint, input, { enabled, keepPrevious: true });
  const options = (data as PageOf<E> | undefined)?.list.map((row) => ({ value: Number(row.id), label: nameOf(row) }));

  const id = value ? Number(value) : undefined;
  return (
    <Select
      disabled={!enabled}
      {...control}
      allowClear
      showSearch={{ filterOption: false, onSearch: setTyped }}
      options={options}
      notFoundContent={isFetching ? <Spin size="small" /> : undefined}
      value={id}
      labelRender={({ label }) => label ?? (picked?.value === id ? picked?.label : chosenName) ?? `#${id}`}
      onChange={(chosen: number | undefined) => {
        setPicked(options?.find((option) => option.value === chosen));
        setTyped('');
        onChange?.(chosen);
      }}
    />
  );
}
