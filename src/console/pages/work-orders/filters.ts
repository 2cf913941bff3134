import { KIND_NAMES } from '../../../contract/work-orders/work-words';
import type { Filter } from '../../kit/list/columns';
import { DepartmentPicker } from '../../kit/pickers/DepartmentPicker';
import { useText } from './text';

const URGENCY_LABELS = {
  due: { zh: '即将到期或已超期', en: 'Due or overdue' },
  overdue: { zh: '已超期', en: 'Overdue' },
  paused: { zh: '已暂停', en: 'Paused' },
};

/** The filters that the list and the board share. */
export function useFilters(): Filter[] {
  const t = useText();
  return [
    { name: 'keyword', title: t('keyword') },
    { name: 'kind', title: t('kind'), labels: KIND_NAMES },
    { name: 'urgency', title: t('urgency'), labels: URGENCY_LABELS },
    { name: 'departmentId', title: t('installer'), Control: DepartmentPicker },
    { name: 'mine', title: t('assignee'), labels: { true: { zh: '只看我的', en: 'Only mine' } } },
  ];
}
