import { Button, Input, Segmented } from 'antd';
import { type ReactNode, useState } from 'react';
import { listSamples, type Sample } from '../../../../contract/showcase/samples';
import { Page } from '../../../kit/display/Page';
import { download } from '../../../kit/download';
import { showError } from '../../../kit/feedback';
import { Icon } from '../../../kit/icons/Icon';
import { sheetCellOf } from '../../../kit/list/columns';
import { DataTable } from '../../../kit/list/DataTable';
import { fetchAll } from '../../../kit/list/ExportButton';
import { type SheetKind, sheetFile } from '../../../kit/list/sheet';
import { useList } from '../../../kit/list/use-list';
import { useLanguage } from '../../../kit/text';
import { Row, Specimen } from '../parts/Specimen';
import { useSampleColumns } from '../parts/sample-columns';
import { useText as useFieldText } from '../parts/text';
import { useText } from './text';

/** The sample table, with a card that exports all of it, its ticked rows, or all of it under a merged header. */
export function Exporter({ mode }: { mode: 'all' | 'chosen' | 'merged' }): ReactNode {
  const t = useText();
  const field = useFieldText();
  const language = useLanguage();
  const list = useList(listSamples);
  const [name, setName] = useState('');
  const [kind, setKind] = useState<SheetKind>('xlsx');
  const [isBusy, setBusy] = useState(false);

  const { id, title, author, status, rate, pageViews, percent, datetime } = useSampleColumns();
  const grouped = (group: string, ...members: (typeof id)[]): (typeof id)[] =>
    members.map((column) => (mode === 'merged' ? { ...column, group } : column));
  const columns = [
    id,
    ...grouped(t('content'), title, author, status),
    ...grouped(t('readers'), rate, pageViews, percent),
    datetime,
  ];
  const total = mode === 'chosen' ? list.selected.length : list.total;

  async function run(): Promise<void> {
    setBusy(true);
    try {
      const samples: Sample[] = mode === 'chosen' ? list.selected : await fetchAll(list);
      const rows = samples.map((sample) => columns.map((column) => sheetCellOf(column, sample, language)));
      download(await sheetFile({ columns, rows }, kind), `${name.trim() || t('articles')}.${kind}`);
    } catch (error) {
      showError((error as Error).message);
    } finally {
      setBusy(false);
    }
  }

  return (
    <Page>
      <Specimen title={t(mode)} hint={t(`${mode}Hint`)}>
        <Row>
          <Input
            aria-label={t('fileName')}
            placeholder={t('articles')}
            suffix={`.${kind}`}
            maxLength={100}
            style={{ width: 260 }}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
          <Segmented<SheetKind> aria-label={t('format')} options={['xlsx', 'csv']} value={kind} onChange={setKind} />
          <Button
            type="primary"
            icon={<Icon name="file-excel-2-line" />}
            disabled={!total}
            loading={isBusy}
            onClick={run}
          >
            {t('export', { total })}
          </Button>
        </Row>
      </Specimen>
      <DataTable
        title={t('articles')}
        list={list}
        columns={columns}
        selectable={mode === 'chosen'}
        tableProps={{ bordered: mode === 'merged' }}
        empty={field('noSamples')}
      />
    </Page>
  );
}
