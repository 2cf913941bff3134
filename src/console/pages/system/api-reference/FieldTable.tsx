import { Table, Typography } from 'antd';
import type { ReactNode } from 'react';
import styles from './api-reference.module.css';
import { type FieldRow, fieldsOf, type OpenApi, type Schema, typeOf } from './document';
import { useText } from './text';

/** '1–100' or '≤ 100'. Bounds that only mean "a safe integer" are left out. */
function rangeOf(least: number | undefined, most: number | undefined): string {
  const [from, to] = [least, most].map((bound) => (Math.abs(bound ?? 0) < Number.MAX_SAFE_INTEGER ? bound : undefined));
  if (from === undefined) return to === undefined ? '' : `≤ ${to}`;
  return to === undefined ? `≥ ${from}` : `${from}–${to}`;
}

interface FieldTableProps {
  document: OpenApi;
  schema: Schema | undefined;
  /** An input has rules to show; an output has only its shape. */
  withRules?: boolean;
}

export function FieldTable({ document, schema, withRules }: FieldTableProps): ReactNode {
  const t = useText();
  const rows = schema ? fieldsOf(document, schema) : [];
  if (!rows.length) return <Typography.Text type="secondary">{schema ? typeOf(schema) : t('none')}</Typography.Text>;

  function rulesOf(_: unknown, { isRequired, schema: field }: FieldRow): string {
    const length = rangeOf(field.minLength ?? field.minItems, field.maxLength ?? field.maxItems);
    const rules = [
      isRequired && t('required'),
      rangeOf(field.minimum, field.maximum),
      length && t('length', { range: length }),
      field.default !== undefined && t('byDefault', { value: JSON.stringify(field.default) }),
      field.description,
    ];
    return rules.filter(Boolean).join(' · ');
  }

  return (
    <Table
      rowKey="name"
      size="small"
      tableLayout="fixed"
      pagination={false}
      dataSource={rows}
      columns={[
        { title: t('field'), dataIndex: 'name', width: '33%', className: styles.code },
        { title: t('type'), dataIndex: 'type', className: styles.code },
        { title: t('rules'), render: rulesOf, hidden: !withRules },
      ]}
    />
  );
}
