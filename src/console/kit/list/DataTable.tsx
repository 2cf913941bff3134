import { Button, Card, Empty, Table, type TableColumnsType, type TableProps } from 'antd';
import type { ReactNode } from 'react';
import type { ListEndpoint, RowOf } from '../api/list-endpoint';
import { useIsMobile, useIsPhone } from '../appearance';
import { LoadFailure } from '../display/Loaded';
import { count } from '../format';
import { type ActionProps, useActions } from './actions';
import { ColumnChooser, useColumnChoice } from './ColumnChooser';
import { stackedCell, toTableColumn } from './cells';
import { type Column, type Filter, filtersOf } from './columns';
import { ExportButton } from './ExportButton';
import { FilterBar } from './FilterBar';
import styles from './list.module.css';
import { runsOf } from './sheet';
import stacked from './stacked.module.css';
import { useText } from './text';
import type { List } from './use-list';

interface DataTableProps<E extends ListEndpoint> extends ActionProps<RowOf<E>> {
  /** Heads the table, and names its exported file. */
  title: string;
  list: List<E>;
  columns: Column<RowOf<E>>[];
  /** Filters that belong to no column. */
  filters?: Filter[];
  /** Leaves the filters out, where the same columns serve a short embedded list. */
  unfiltered?: boolean;
  /** What to do next when there are no rows at all. */
  empty: ReactNode;
  /** Beside the title: totals, or a word on what the list is. */
  summary?: ReactNode;
  /** More buttons. */
  toolbar?: ReactNode;
  /** Tick boxes even with no bulk action, for a toolbar that reads `list.selected`. */
  selectable?: boolean;
  /** Rows scroll under a fixed head at this height: see `useTableHeight`. */
  height?: number;
  /** For the rest of what antd's table can do, such as `expandable`. */
  tableProps?: TableProps<RowOf<E>>;
}

/** The card that every list is: filters, sorting and paging on the server, column choice, actions and export. */
export function DataTable<E extends ListEndpoint>(props: DataTableProps<E>): ReactNode {
  const { title, list, columns, filters = [], empty, summary, toolbar, selectable, height, tableProps } = props;
  const { query, selected } = list;
  const t = useText();
  const isMobile = useIsMobile();
  // A tree, or a table with a look of its own, needs its columns, and scrolls sideways instead.
  const isStacked = useIsPhone() && !tableProps;
  const choice = useColumnChoice(`${list.endpoint.path}${list.embedded ? ':embedded' : ''}`, columns);
  const { addButton, rowButtons, bulkButtons, dialog } = useActions(props);

  const tableColumns: TableColumnsType<RowOf<E>> = runsOf(choice.shown).flatMap((run) => {
    const children = run.map((column) => ({
      ...toTableColumn(list, column, isStacked),
      ...(isStacked && { onCell: (row: RowOf<E>) => stackedCell(column, row, column === choice.shown[0]) }),
    }));
    return run[0].group ? [{ title: run[0].group, children }] : children;
  });
  if (rowButtons) {
    const render = (_: unknown, row: RowOf<E>): ReactNode => (
      <div className={styles.rowActions} data-actions>
        {rowButtons(row)}
      </div>
    );
    tableColumns.push({ key: 'actions', title: t('actions'), width: 1, fixed: isMobile ? false : 'end', render });
  }

  const onChange: TableProps<RowOf<E>>['onChange'] = ({ current, pageSize }, _, sorters, { action }) => {
    if (action === 'paginate') {
      return list.change(pageSize === list.pageSize ? { pageNo: String(current) } : { pageSize: String(pageSize) });
    }
    const { order, columnKey } = [sorters].flat()[0] ?? {};
    const sortOrder = order === 'descend' ? 'desc' : 'asc';
    list.change(order ? { sortBy: String(columnKey), sortOrder } : { sortBy: undefined, sortOrder: undefined });
  };

  const ticked = (
    <>
      <span>{t('selected', { total: selected.length })}</span>
      <Button type="link" size="small" onClick={list.clearSelection}>
        {t('clearSelection')}
      </Button>
    </>
  );
  const whyEmpty = Object.keys(list.filters).length ? t('noMatch') : empty;
  return (
    <Card role="region" aria-label={title} classNames={{ body: styles.card }}>
      <div className={styles.head}>
        <h2>{title}</h2>
        <div className={styles.summary}>{selected.length ? ticked : summary}</div>
        <div className={styles.tools}>
          {selected.length > 0 && bulkButtons?.(selected)}
          {toolbar}
          {addButton}
          <ExportButton list={list} columns={choice.shown} name={title} />
          <ColumnChooser {...choice} />
        </div>
      </div>
      {!props.unfiltered && <FilterBar list={list} filters={[...filtersOf(columns), ...filters]} />}
      {query.error && <LoadFailure error={query.error} retry={query.refetch} />}
      <Table<RowOf<E>>
        className={isStacked ? `${styles.table} ${stacked.stacked}` : styles.table}
        rowKey="id"
        size={list.embedded ? 'small' : 'middle'}
        columns={tableColumns}
        dataSource={list.rows}
        // A live refetch shows no spinner: only a list that the user is waiting for does.
        loading={{ spinning: query.isPending || query.isPlaceholderData, delay: 150 }}
        scroll={isStacked ? undefined : { x: 'max-content', y: isMobile ? undefined : height }}
        showSorterTooltip={false}
        locale={{
          emptyText: query.isSuccess ? (
            <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={whyEmpty} />
          ) : (
            <div className={styles.waiting} />
          ),
        }}
        rowSelection={
          selectable || bulkButtons
            ? { selectedRowKeys: selected.map(({ id }) => id), onChange: list.select }
            : undefined
        }
        pagination={{
          current: list.pageNo,
          pageSize: list.pageSize,
          total: list.total,
          simple: isMobile && { readOnly: true },
          showSizeChanger: !isMobile && !list.embedded,
          hideOnSinglePage: list.embedded,
          showTotal: (total) => t('total', { total: count(total) }),
        }}
        onChange={onChange}
        {...tableProps}
      />
      {dialog}
    </Card>
  );
}
