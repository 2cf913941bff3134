import { type Key, type ReactNode, useState } from 'react';
import {
  type Department,
  deleteDepartments,
  editDepartment,
  listDepartments,
} from '../../../../contract/accounts/departments';
import { MAX_PAGE_SIZE } from '../../../../contract/kernel/paging';
import { useApi } from '../../../kit/api/hooks';
import { DeleteDialog } from '../../../kit/dialog/ConfirmDialog';
import { count, dateMinute } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useList } from '../../../kit/list/use-list';
import { DepartmentDialog } from './DepartmentDialog';
import styles from './departments.module.css';
import { useText } from './text';

const idsIn = (trees: Department[] = []): Key[] => trees.flatMap(({ id, children }) => [id, ...idsIn(children)]);

export default function DepartmentListPage(): ReactNode {
  const t = useText();
  // The filter, the count and the export go by the flat list; the table shows the same departments as trees.
  const list = useList(listDepartments, { flat: true });
  const trees = useApi(
    listDepartments,
    { name: list.filters.name, pageSize: MAX_PAGE_SIZE },
    { keepPrevious: true, quiet: true },
  ).data?.list;
  const [folded, setFolded] = useState<Key[]>([]);

  return (
    <DataTable
      title={t('departments')}
      summary={t('summary')}
      list={list}
      columns={[
        { field: 'name', title: t('name'), filter: 'text' },
        { field: 'parentName', title: t('parent') },
        { field: 'order', title: t('order'), format: count },
        { field: 'userCount', title: t('users'), format: count },
        { field: 'pileCount', title: t('piles'), format: count },
        { field: 'createTime', title: t('createdAt'), format: dateMinute },
      ]}
      editing={{
        need: editDepartment,
        addLabel: t('addDepartment'),
        dialog: (department) => <DepartmentDialog department={department} />,
      }}
      actions={[
        { label: t('addChild'), dialog: (parent) => <DepartmentDialog parent={parent} /> },
        {
          label: t('delete'),
          danger: true,
          dialog: (department) => <DeleteDialog endpoint={deleteDepartments} records={[department]} />,
        },
      ]}
      empty={t('noDepartments')}
      tableProps={{
        dataSource: trees,
        pagination: false,
        rowClassName: styles.row,
        expandable: {
          indentSize: 24,
          expandedRowKeys: idsIn(trees).filter((id) => !folded.includes(id)),
          onExpand: (isOpen, { id }) => setFolded(isOpen ? folded.filter((other) => other !== id) : [...folded, id]),
        },
      }}
    />
  );
}
