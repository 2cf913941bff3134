import type { TableColumnType } from 'antd';
import type { HTMLAttributes, ReactNode } from 'react';
import type { ListEndpoint, RowOf } from '../api/list-endpoint';
import { RecordLink } from '../display/RecordLink';
import { StatusTag } from '../display/StatusTag';
import { BLANK } from '../format';
import { useLanguage } from '../text';
import { type Column, fieldOf, keyOf, quantityOf, textOf } from './columns';
import styles from './list.module.css';
import type { List } from './use-list';

function Cell<Row>({ column, row }: { column: Column<Row>; row: Row }): ReactNode {
  const language = useLanguage();
  if (column.render) return column.render(row);
  const label = column.labels?.[String(fieldOf(column, row))];
  const content = label ? <StatusTag label={label} /> : (textOf(column, row, language) ?? BLANK);
  if (!column.link) return content;
  const [to, id] = column.link(row);
  return (
    <RecordLink to={to} id={id}>
      {content}
    </RecordLink>
  );
}

/** The attributes that label a cell on a phone, where rows are stacked and have no column heads. */
export function stackedCell<Row>(column: Column<Row>, row: Row, isFirst: boolean): HTMLAttributes<HTMLElement> {
  const value = fieldOf(column, row);
  const isStatus = Boolean(column.labels?.[String(value)]?.tone);
  return {
    ...(!isFirst && !isStatus && { 'data-label': column.title }),
    ...(isFirst && { 'data-first': true }),
  } as HTMLAttributes<HTMLElement>;
}

/** Marks a blank cell, which a phone hides. It reads the rendered text, since a column may have its own `render`. */
function markIfBlank(cell: HTMLElement | null): void {
  cell?.toggleAttribute('data-blank', cell.textContent === BLANK);
}

export function toTableColumn<E extends ListEndpoint>(
  list: List<E>,
  column: Column<RowOf<E>>,
  isStacked: boolean,
): TableColumnType<RowOf<E>> {
  const key = keyOf(column);
  const direction = list.sortOrder === 'desc' ? 'descend' : 'ascend';
  return {
    key,
    title: column.title,
    ...(quantityOf(column) && { align: 'right', className: styles.figure }),
    sorter: list.sortable.includes(key),
    sortOrder: list.sortBy === key ? direction : null,
    render: (_, row) => (
      <div
        // A new function each time, so that React calls it after every render.
        ref={isStacked ? (cell) => markIfBlank(cell) : undefined}
        className={styles.cell}
        style={column.width ? { maxWidth: column.width, whiteSpace: 'normal' } : undefined}
      >
        <Cell column={column} row={row} />
      </div>
    ),
  };
}
