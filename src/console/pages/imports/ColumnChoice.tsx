import { Button, Card, Collapse, Form, InputNumber, Select, Typography } from 'antd';
import { type ReactNode, useId } from 'react';
import { IMPORT_FIELDS, type ImportKind } from '../../../contract/imports/import-fields';
import { DATE_ORDERS, type ImportOptions, type ImportPreview } from '../../../contract/imports/imports';
import { useSession } from '../../kit/session';
import { useSay } from '../../kit/text';
import styles from './imports.module.css';
import { useText } from './text';
import type { Draft } from './use-draft';

export interface DraftProps {
  kind: ImportKind;
  draft: Draft;
  preview: ImportPreview;
}

/** The options for what a file can leave unclear: its sheet, header row, date order, decimal mark and zone. */
function ReadingChoice({ kind, draft: { options, change }, preview }: DraftProps): ReactNode {
  const t = useText();
  const id = useId();
  const businessZone = useSession((session) => session.timeZone);
  // Another sheet or header has other columns, so the chosen mapping no longer applies.
  const moveTo = (place: ImportOptions): void => change({ headerRow: undefined, mapping: undefined, ...place });

  function choice(name: keyof ImportOptions & Parameters<typeof t>[0], values: string[][], unset: string): ReactNode {
    return (
      <Form.Item label={t(name)} htmlFor={id + name}>
        <Select
          id={id + name}
          allowClear
          showSearch={name === 'timeZone'}
          placeholder={unset}
          value={options[name]}
          options={values.map(([value, label = value]) => ({ value, label }))}
          onChange={(value) => (name === 'sheet' ? moveTo : change)({ [name]: value })}
        />
      </Form.Item>
    );
  }

  const sheets = preview.sheets.map((name) => [name]);
  const dateOrders = DATE_ORDERS.map((order) => [order, t(order)]);
  const marks = (['point', 'comma'] as const).map((mark) => [mark, t(mark)]);
  const zones = ['UTC', ...Intl.supportedValuesOf('timeZone').filter((zone) => zone !== 'UTC')].map((zone) => [zone]);
  return (
    <div className={styles.fields}>
      {sheets.length > 1 && choice('sheet', sheets, preview.sheet)}
      <Form.Item label={t('headerRow')} htmlFor={`${id}headerRow`}>
        <InputNumber
          id={`${id}headerRow`}
          min={1}
          max={1000}
          precision={0}
          value={options.headerRow ?? preview.headerRow}
          onChange={(headerRow) => headerRow && moveTo({ headerRow })}
        />
      </Form.Item>
      {choice('dateOrder', dateOrders, t('automatic'))}
      {choice('decimalMark', marks, t('automatic'))}
      {kind === 'order' && choice('timeZone', zones, businessZone)}
    </div>
  );
}

/** Which column of the file holds each field. */
export function ColumnChoice(props: DraftProps): ReactNode {
  const { kind, draft, preview } = props;
  const t = useText();
  const say = useSay();
  const id = useId();
  const chosen = draft.options.mapping ?? {};
  const columns = preview.columns.flatMap(({ header, example }, index) =>
    header || example ? { value: index + 1, label: header || t('columnNumber', { number: index + 1 }), example } : [],
  );
  const reading = { key: 'reading', label: t('readingChoice'), children: <ReadingChoice {...props} /> };

  return (
    <Card
      title={t('columnsOf', { name: draft.file?.name })}
      extra={<Button onClick={draft.clear}>{t('otherFile')}</Button>}
    >
      <Form layout="vertical">
        <div className={styles.fields}>
          {Object.entries(IMPORT_FIELDS[kind]).map(([field, { title, required }]) => (
            <Form.Item
              key={field}
              label={say(title)}
              htmlFor={id + field}
              required={required}
              validateStatus={preview.missing.includes(field) ? 'error' : undefined}
            >
              <Select
                id={id + field}
                allowClear={!required}
                showSearch={{ optionFilterProp: 'label' }}
                placeholder={t(required ? 'chooseColumn' : 'leftOut')}
                value={field in chosen ? chosen[field] : preview.mapping[field]}
                options={columns}
                optionRender={({ data }) => (
                  <>
                    {data.label} <Typography.Text type="secondary">{data.example}</Typography.Text>
                  </>
                )}
                onChange={(column) => draft.change({ mapping: { ...chosen, [field]: column ?? null } })}
              />
            </Form.Item>
          ))}
        </div>
        <Collapse size="small" items={[reading]} defaultActiveKey={preview.sheets.length > 1 ? 'reading' : undefined} />
      </Form>
    </Card>
  );
}
