import { Button, Dropdown } from 'antd';
import { type ReactNode, useRef, useState } from 'react';
import { MAX_EXPORT_ROWS } from '../../../contract/kernel/exports';
import type { ListEndpoint, RowOf } from '../api/list-endpoint';
import { exportedCsv, exportedRows } from '../api/stream';
import { useIsPhone } from '../appearance';
import { download } from '../download';
import { message } from '../feedback';
import { count, day } from '../format';
import { Icon } from '../icons/Icon';
import { useLanguage } from '../text';
import { type Column, quantityOf, sheetCellOf } from './columns';
import { type SheetKind, sheetFile } from './sheet';
import { useText } from './text';
import type { List } from './use-list';

/** The most rows in an export of chosen columns, whose file is built in the browser's memory. */
const MAX_ROWS = 100_000;

/** Every row that matches the list's filters, in its order. */
export function fetchAll<E extends ListEndpoint>(
  list: List<E>,
  signal?: AbortSignal,
  onProgress?: (fraction: number) => void,
): Promise<RowOf<E>[]> {
  return exportedRows(list.endpoint, list.input, {
    signal,
    onRows: (soFar) => onProgress?.(Math.min(1, soFar / list.total)),
  });
}

interface ExportProps<E extends ListEndpoint> {
  list: List<E>;
  columns: Column<RowOf<E>>[];
  name: string;
}

/** Exports the chosen columns of every row that matches the filters, in the list's order. */
export function ExportButton<E extends ListEndpoint>({ list, columns, name }: ExportProps<E>): ReactNode {
  const t = useText();
  const language = useLanguage();
  const isPhone = useIsPhone();
  const [progress, setProgress] = useState<number>();
  const running = useRef<AbortController>(undefined);

  async function chosenColumns(kind: SheetKind, signal: AbortSignal): Promise<Blob> {
    const rows = await fetchAll(list, signal, setProgress);
    const kept = columns.filter(({ field, exported }) => exported ?? field);
    const sheet = {
      columns: kept.map((column) => ({
        title: column.title,
        group: column.group,
        decimals: quantityOf(column)?.decimals,
      })),
      rows: rows.map((row) => kept.map((column) => sheetCellOf(column, row, language))),
    };
    return sheetFile(sheet, kind);
  }

  async function run(kind: SheetKind, everyField = false): Promise<void> {
    const most = everyField ? MAX_EXPORT_ROWS : MAX_ROWS;
    if (list.total > most) return void message.error(t('tooMany', { most: count(most) }));
    running.current = new AbortController();
    const { signal } = running.current;
    setProgress(0);
    try {
      const file = await (everyField ? exportedCsv(list.endpoint, list.input, signal) : chosenColumns(kind, signal));
      if (!signal.aborted) download(file, `${name}-${day(Date.now())}.${kind}`);
    } catch (error) {
      if (!signal.aborted) message.error(t('exportFailed', { reason: (error as Error).message }));
    } finally {
      setProgress(undefined);
    }
  }

  if (progress !== undefined) {
    const percent = Math.floor(progress * 100);
    return (
      <Button onClick={() => running.current?.abort()}>
        {progress ? t('exporting', { percent }) : t('exportWaiting')}
      </Button>
    );
  }
  const children = [
    { key: 'xlsx', label: 'Excel (.xlsx)', onClick: () => run('xlsx') },
    { key: 'csv', label: 'CSV (.csv)', onClick: () => run('csv') },
  ];
  const label = t('exportScope', { total: count(list.total), most: count(MAX_ROWS) });
  const raw = { key: 'raw', label: t('exportRaw', { most: count(MAX_EXPORT_ROWS) }), onClick: () => run('csv', true) };
  return (
    <Dropdown
      trigger={['click']}
      disabled={!list.total}
      menu={{ items: [{ type: 'group', label, children }, { type: 'divider' }, raw] }}
    >
      <Button aria-label={t('export')} icon={<Icon name="download-2-line" />}>
        {isPhone ? null : t('export')}
      </Button>
    </Dropdown>
  );
}
