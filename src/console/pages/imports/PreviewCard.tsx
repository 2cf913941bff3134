import { Alert, Button, Card, Checkbox, Flex, InputNumber, Select, Table, Typography } from 'antd';
import type { ReactNode } from 'react';
import { IMPORT_FIELDS } from '../../../contract/imports/import-fields';
import { type ImportPreview, NEW_PILE } from '../../../contract/imports/imports';
import { editPile } from '../../../contract/piles/piles';
import { useCan } from '../../kit/Can';
import { useProtocolOptions } from '../../kit/charging/use-protocol-options';
import { type Labels, StatusTag } from '../../kit/display/StatusTag';
import { BLANK, count } from '../../kit/format';
import { useSay } from '../../kit/text';
import type { DraftProps } from './ColumnChoice';
import { EncodingChoice } from './EncodingChoice';
import styles from './imports.module.css';
import { useText } from './text';

type PreviewRow = ImportPreview['rows'][number];

const OUTCOMES: Labels<PreviewRow['outcome']> = {
  added: { zh: '新增', en: 'New', tone: 'good' },
  updated: { zh: '更新', en: 'Update', tone: 'busy' },
  unchanged: { zh: '已存在', en: 'Already there', tone: 'idle' },
  rejected: { zh: '不导入', en: 'Rejected', tone: 'bad' },
};

function MissingPiles({ draft: { options, change }, preview }: DraftProps): ReactNode {
  const t = useText();
  const protocols = useProtocolOptions();
  const mayRegister = useCan()(editPile);
  const { createPiles, protocol = NEW_PILE.protocol, ratedKw = NEW_PILE.ratedKw } = options;
  const controls = (
    <Flex gap="small" align="center" wrap>
      <Checkbox checked={createPiles} onChange={({ target }) => change({ createPiles: target.checked })}>
        {t('createPiles')}
      </Checkbox>
      {createPiles && (
        <>
          <Select
            aria-label={t('protocol')}
            popupMatchSelectWidth={false}
            value={protocol}
            options={protocols}
            onChange={(value) => change({ protocol: value })}
          />
          <InputNumber
            aria-label={t('ratedKw')}
            min={0.5}
            max={400}
            suffix="kW"
            value={ratedKw}
            onChange={(value) => value && change({ ratedKw: value })}
          />
        </>
      )}
    </Flex>
  );
  return (
    <Alert
      type={createPiles ? 'info' : 'warning'}
      showIcon
      title={t('missingPiles', { total: count(preview.missingPiles) })}
      description={mayRegister ? controls : t('mayNotRegister')}
    />
  );
}

function PreviewTable({ kind, draft, preview }: DraftProps): ReactNode {
  const t = useText();
  const say = useSay();
  const fields = Object.entries(IMPORT_FIELDS[kind]).filter(([field]) => field in preview.mapping);
  const outcomeOf = ({ outcome }: PreviewRow): ReactNode => <StatusTag label={OUTCOMES[outcome]} />;
  const reasonOf = ({ outcome, reason }: PreviewRow): ReactNode => (
    <Typography.Text className={styles.reason} type={outcome === 'rejected' ? 'danger' : 'secondary'}>
      {reason}
    </Typography.Text>
  );
  return (
    <Table<PreviewRow>
      className={styles.preview}
      size="small"
      rowKey="row"
      loading={{ spinning: draft.busy, delay: 150 }}
      dataSource={preview.rows}
      scroll={{ x: true }}
      pagination={{ pageSize: 10, showSizeChanger: false, hideOnSinglePage: true }}
      expandable={{
        showExpandColumn: false,
        expandedRowKeys: preview.rows.filter(({ reason }) => reason).map(({ row }) => row),
        expandedRowRender: reasonOf,
      }}
      columns={[
        { key: 'row', title: t('row'), dataIndex: 'row' },
        { key: 'outcome', title: t('outcome'), render: outcomeOf },
        ...fields.map(([field, { title }]) => ({
          key: field,
          title: say(title),
          render: ({ values }: PreviewRow) => values[field] || BLANK,
        })),
      ]}
    />
  );
}

/** What the import would do, and the button that begins it. */
export function PreviewCard({ onStart, ...props }: DraftProps & { onStart(): void }): ReactNode {
  const { kind, draft, preview } = props;
  const { total, unreadable, missing } = preview;
  const t = useText();
  const say = useSay();
  const titles = Object.entries(IMPORT_FIELDS[kind]).flatMap(([field, { title }]) =>
    missing.includes(field) ? say(title) : [],
  );
  const start = (
    <Button type="primary" loading={draft.busy} disabled={missing.length > 0 || total === unreadable} onClick={onStart}>
      {t('start')}
    </Button>
  );

  return (
    <Card title={t('preview')} extra={start} classNames={{ body: styles.stack }}>
      {draft.failure && <Alert type="error" showIcon title={draft.failure} />}
      {preview.encoding && <EncodingChoice draft={draft} />}
      {missing.length > 0 && (
        <Alert type="warning" showIcon title={t('missingColumns', { names: titles.join(t('and')) })} />
      )}
      {preview.notes.map((note) => (
        <Alert key={note} type="warning" showIcon title={note} />
      ))}
      {preview.missingPiles > 0 && <MissingPiles {...props} />}
      <span role="status">
        {t('total', { total: count(total) })}
        {unreadable > 0 && t('unreadable', { total: count(unreadable) })}
        {!missing.length && total > preview.rows.length && t(unreadable ? 'firstAndFaultyShown' : 'firstShown')}
      </span>
      {preview.rows.length > 0 && <PreviewTable {...props} />}
    </Card>
  );
}
