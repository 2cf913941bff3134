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
  field: Exclude<keyof BillLine, 'band' | 'tier' | 'tierWh'>;
  /** A column that has a unit gets a total. */
  unit?: Quantity;
}

/** Joins the lines of a tier whose bands have the same surcharge. They were rounded as one. */
function rowsOf(lines: BillLine[]): BillLine[] {
  const rows: BillLine[] = [];
  for (const line of lines) {
    const alike = line.tier ? rows.find(({ tier, price }) => tier === line.tier && price === line.price) : undefined;
    if (alike)
      for (const field of ['tierWh', 'electricityFen', 'amountFen'] as const)
        alike[field] = (alike[field] ?? 0) + (line[field] ?? 0);
    else rows.push({ ...line });
  }
  return rows;
}

/** A bill, a line per band and price, then the tiers' surcharges. The service columns appear only when there is a fee. */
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

  const nameOf = ({ band, tier, price }: BillLine): ReactNode => {
    if (!tier) return <BandTag band={band} />;
    const ofTier = lines.filter((line) => line.tier === tier);
    const differsByBand = ofTier.some((line) => line.price !== price);
    return (
      <>
        {t('tier', { tier })}{' '}
        {differsByBand && ofTier.map((line) => line.price === price && <BandTag key={line.band} band={line.band} />)}
      </>
    );
  };
  const cellOf = (line: BillLine, { field, unit }: Figure): ReactNode => {
    if (line.tier && field === 'energyWh') return t('tierEnergy', { kwh: kwh(line.tierWh ?? 0) });
    if (line.tier && field !== 'price' && field !== 'amountFen') return null;
    return unit?.(Number(line[field])) ?? line[field];
  };
  const sumOf = (field: Figure['field']): number =>
    lines.reduce((sum, line) => sum + (line.tier && field !== 'amountFen' ? 0 : Number(line[field])), 0);

  const totals = (
    <Table.Summary.Row style={{ fontWeight: 600 }}>
      <Table.Summary.Cell index={0}>{t('total')}</Table.Summary.Cell>
      {figures.map(({ field, unit }, index) => (
        <Table.Summary.Cell key={field} index={index + 1} align="right">
          {unit?.(sumOf(field))}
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
        rowKey={({ band, tier, price, serviceFee }) => `${band} ${tier} ${price} ${serviceFee}`}
        dataSource={rowsOf(lines)}
        columns={[
          { title: t('band'), render: (_, line) => nameOf(line) },
          ...figures.map((figure) => ({
            title: figure.title,
            align: 'right' as const,
            fixed: figure.field === 'amountFen' && ('end' as const),
            render: (_: unknown, line: BillLine) => cellOf(line, figure),
          })),
        ]}
        summary={() => totals}
      />
    </section>
  );
}
