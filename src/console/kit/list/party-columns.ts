import { listDepartmentChoices } from '../../../contract/accounts/departments';
import { useApi } from '../api/hooks';
import { BLANK } from '../format';
import { DepartmentPicker } from '../pickers/DepartmentPicker';
import { ClientPicker, FirmPicker, useChoosesClient, useClientName, useFirms } from '../pickers/parties';
import { usePartyText } from '../pickers/text';
import { useSession } from '../session';
import type { Column, Filter } from './columns';

/** A list's column for the client, where there is more than one answer. */
export function useClientColumn<Row extends { clientId: number | null }>({ hidden = false } = {}): Column<Row>[] {
  const [t, nameOf] = [usePartyText(), useClientName()];
  const column: Column<Row> = {
    key: 'client',
    title: t('client'),
    hidden,
    render: (row) => nameOf(row.clientId) ?? BLANK,
    exported: (row) => nameOf(row.clientId) ?? null,
  };
  return useChoosesClient() ? [column] : [];
}

export function useClientFilter(): Filter[] {
  const t = usePartyText();
  return useChoosesClient() ? [{ name: 'clientId', title: t('client'), Control: ClientPicker }] : [];
}

/** The filters by client and by department, each only where there is a choice. */
export function usePlaceFilters(): Filter[] {
  const t = usePartyText();
  const hasChoice = (useApi(listDepartmentChoices, undefined, { background: true }).data?.total ?? 0) > 1;
  return [
    ...useClientFilter(),
    ...(hasChoice ? [{ name: 'departmentId', title: t('department'), Control: DepartmentPicker }] : []),
  ];
}

export function useFirmFilter(): Filter[] {
  const t = usePartyText();
  const isFirm = useSession(({ firmId }) => firmId !== null);
  return useFirms()?.length && !isFirm ? [{ name: 'firmId', title: t('firm'), Control: FirmPicker }] : [];
}
