import { Button, Checkbox, Flex, Popover } from 'antd';
import { type ReactNode, useState } from 'react';
import * as z from 'zod';
import { Icon } from '../icons/Icon';
import { readStored, writeStored } from '../storage';
import { type Column, keyOf } from './columns';
import { useText } from './text';

/** Only the columns that the user switched on or off are stored, so that a column added by an upgrade appears. */
const Switched = z.record(z.string(), z.boolean());
type Switched = z.infer<typeof Switched>;

interface ColumnChoice<Row> {
  all: Column<Row>[];
  shown: Column<Row>[];
  switched: Switched;
  setSwitched(switched: Switched): void;
}

/** Which columns are shown, remembered in this browser. */
export function useColumnChoice<Row>(tableId: string, all: Column<Row>[]): ColumnChoice<Row> {
  const storageKey = `columns:${tableId}`;
  const [switched, setSwitched] = useState(() => Switched.safeParse(readStored(storageKey)).data ?? {});
  return {
    all,
    shown: all.filter((column) => switched[keyOf(column)] ?? !column.hidden),
    switched,
    setSwitched(next) {
      setSwitched(next);
      writeStored(storageKey, next);
    },
  };
}

export function ColumnChooser<Row>({ all, shown, switched, setSwitched }: ColumnChoice<Row>): ReactNode {
  const t = useText();
  const choices = (
    <Flex vertical gap="small">
      {all.map((column) => (
        <Checkbox
          key={keyOf(column)}
          checked={shown.includes(column)}
          disabled={shown.length === 1 && shown.includes(column)}
          onChange={({ target }) => setSwitched({ ...switched, [keyOf(column)]: target.checked })}
        >
          {column.title}
        </Checkbox>
      ))}
      <Button size="small" onClick={() => setSwitched({})}>
        {t('defaultColumns')}
      </Button>
    </Flex>
  );
  return (
    <Popover trigger="click" placement="bottomRight" content={choices}>
      <Button icon={<Icon name="layout-column-line" />} aria-label={t('columns')} title={t('columns')} />
    </Popover>
  );
}
