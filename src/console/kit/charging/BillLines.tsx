import { Table } from 'antd';
import type { ReactNode } from 'react';
import type { BillLine } from '../../../contract/tariffs/rates';
import { useIsMobile } from '../appearance';
import { kwh, type Quantity, yuan } from '../format';
import { BandTag } from './bands';
import styles from './bill.module.css';
import { useText } from './text';

interface Figure {
  title: string;
  field: Exclude<keyof BillLine, 'band'>;
  /** A column that has a unit gets a total. */
  unit?: Quantity;
}

/** A bill, a line per band and price. The service columns appear only when there is a fee. */
export function BillLines({ lines }: { lines: BillLine[] }): ReactNode {
  const t = useText();
  // A phone has no room for the two subtotals beside the amount.
  const isMobile = useIsMobile();
  const serviceFigures: Figure[] = [
    { title: t('electricity'), field: 'electricityFen', unit: yuan },
    { title: t('serviceFee'), field: 'serviceFee' },
    { title: t('service'), field: 'serviceFen', unit: yuan },
  ];
  const figures: Figure[] = [
    { title: t('energy'), field: 'energyWh', unit: kwh },
    { title: t('price'), field: 'price' },
    ...(lines.some((line) => Number(line.serviceFee) > 0)
      ? serviceFigures.filter(({ unit }) => !(isMobile && unit))
      : []),
    { title: t('amount'), field: 'amountFen', unit: yuan },
  ];

  const totals = (
    <Table.Summary.Row style={{ fontWeight: 600 }}>
      <Table.Summary.Cell index={0}>{t('total')}</Table.Summary.Cell>
      {figures.map(({ field, unit }, index) => (
        <Table.Summary.Cell key={field} index={index + 1} align="right">
          {unit?.(lines.reduce((sum, line) => sum + Number(line[field]), 0))}
        </Table.Summary.Cell>
      ))}
    </Table.Summary.Row>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be within the keyboard's reach
    <section tabIndex={0} aria-label={t('lines')} className={styles.bill}>
      <Table<BillLine>
        size="small"
        pagination={false}
        rowKey={({ band, price, serviceFee }) => `${band} ${price} ${serviceFee}`}
        dataSource={lines}
        columns={[
          { title: t('band'), render: (_, { band }) => <BandTag band={band} /> },
          ...figures.map(({ title, field, unit }) => ({
            title,
            align: 'right' as const,
            render: (_: unknown, line: BillLine) => unit?.(Number(line[field])) ?? line[field],
          })),
        ]}
        summary={() => totals}
      />
    </section>
  );
}
