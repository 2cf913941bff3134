import { KIND_NAMES } from '../../../contract/work-orders/work-words';
import type { Filter } from '../../kit/list/columns';
import { useFirmFilter, usePlaceFilters } from '../../kit/list/party-columns';
import { DepartmentPicker } from '../../kit/pickers/DepartmentPicker';
import { RegionPicker } from '../../kit/pickers/RegionPicker';
import { useText } from './text';

const URGENCY_LABELS = {
  due: { zh: '即将到期或已超期', en: 'Due or overdue' },
  overdue: { zh: '已超期', en: 'Overdue' },
  contactOverdue: { zh: '联系超时', en: 'Contact overdue' },
  surveyOverdue: { zh: '勘测超时', en: 'Survey overdue' },
  paused: { zh: '已暂停', en: 'Paused' },
};

/** The filters that the list and the board share. */
export function useFilters(): Filter[] {
  const t = useText();
  const firm = useFirmFilter();
  const managing = { name: 'managingDepartmentId', title: t('managing') };
  const places = usePlaceFilters().map((filter) =>
    filter.name === 'departmentId' ? { ...filter, ...managing } : filter,
  );
  // Where there are no firms, the installers are plain departments.
  const hasDepartments = places.some(({ name }) => name === managing.name);
  const installer = hasDepartments ? [{ name: 'departmentId', title: t('installer'), Control: DepartmentPicker }] : [];
  return [
    { name: 'keyword', title: t('keyword') },
    { name: 'kind', title: t('kind'), labels: KIND_NAMES },
    { name: 'urgency', title: t('urgency'), labels: URGENCY_LABELS },
    ...places,
    ...(firm.length ? firm : installer),
    { name: 'regionCode', title: t('region'), Control: RegionPicker },
    { name: 'mine', title: t('assignee'), labels: { true: { zh: '只看我的', en: 'Only mine' } } },
  ];
}
