import type { ReactNode } from 'react';
import type { Owner } from '../../../contract/owners/owners';
import type { PileStatus } from '../../../contract/piles/piles';
import { deletePiles, editPile, type listPiles, type Pile } from '../../../contract/piles/piles';
import { useCan } from '../../kit/Can';
import { PILE_STANDING_LABELS, PILE_STATUS_LABELS, PROTOCOL_LABELS } from '../../kit/charging/labels';
import { RelativeTime } from '../../kit/display/RelativeTime';
import { dateMinute, dateTime, kw, quantity } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useClientColumn, usePlaceFilters } from '../../kit/list/party-columns';
import { SavedViews } from '../../kit/list/SavedViews';
import type { List } from '../../kit/list/use-list';
import { useDepartmentName } from '../../kit/pickers/DepartmentPicker';
import { RegionPicker } from '../../kit/pickers/RegionPicker';
import { TariffPicker } from '../../kit/pickers/record-pickers';
import { FirmwarePicker, ModelPicker } from '../../kit/pickers/TraitPicker';
import { useSay } from '../../kit/text';
import { BulkMenu } from '../commands/bulk/BulkMenu';
import { ImportButton } from '../imports/ImportButton';
import { ChangeTariffButton } from './change-tariff/ChangeTariffButton';
import { useFleetFilters } from './fleet-filters';
import { PileDialog } from './PileDialog';
import { useText } from './text';

const LINK_LABELS = { true: { zh: '在线', en: 'Online' }, false: { zh: '离线', en: 'Offline' } };
const TARIFF_PROBLEMS = {
  none: { zh: '没有电价方案', en: 'No tariff' },
  otherRegion: { zh: '电价属于其他地区', en: "Another region's tariff" },
};
const RETIRED = PILE_STANDING_LABELS.retired;
const RETIRED_CHOICES = { false: { zh: '在用', en: 'In service' }, true: RETIRED };
const ratedKw = quantity(1, 1);

interface PileTableProps {
  list: List<typeof listPiles>;
  owner?: Owner;
  toolbar?: ReactNode;
}

/** All piles, or one owner's. */
export function PileTable({ list, owner, toolbar }: PileTableProps): ReactNode {
  const t = useText();
  const say = useSay();
  const departmentName = useDepartmentName();
  const mayCommand = useCan()(editPile);
  const [clientColumn, placeFilters] = [useClientColumn<Pile>({ hidden: true }), usePlaceFilters()];
  const fleetFilters = useFleetFilters(list.filters);
  const { filters } = list;
  return (
    <DataTable
      title={t('piles')}
      list={list}
      toolbar={
        !list.embedded && (
          <>
            <SavedViews list={list} name="pile" />
            {toolbar}
            <BulkMenu list={list} />
            <ChangeTariffButton list={list} />
            <ImportButton kind="pile" />
          </>
        )
      }
      selectable={mayCommand && !list.embedded}
      columns={[
        { field: 'code', title: t('code'), filter: 'text', link: ({ id }) => ['pile', id] },
        { field: 'name', title: t('name'), width: 200, hidden: true },
        { field: 'standing', title: t('status'), labels: PILE_STANDING_LABELS, filter: 'select' },
        { field: 'online', title: t('link'), labels: LINK_LABELS, filter: { rare: true }, hidden: true },
        { field: 'powerW', title: t('power'), format: kw },
        { field: 'ratedKw', title: t('ratedKw'), format: ratedKw },
        {
          field: 'ownerName',
          title: t('owner'),
          filter: 'text',
          width: 160,
          hidden: Boolean(owner),
          link: ({ ownerId }) => ['owner', ownerId],
        },
        { field: 'regionName', title: t('region'), filter: { name: 'regionCode', Control: RegionPicker } },
        { field: 'address', title: t('address'), width: 240, hidden: true },
        {
          field: 'tariffName',
          title: t('tariff'),
          filter: { name: 'tariffId', Control: TariffPicker, rare: true },
          width: 220,
          link: ({ tariffId }) => ['tariff', tariffId],
        },
        {
          field: 'tariffProblem',
          title: t('tariffProblem'),
          labels: TARIFF_PROBLEMS,
          filter: { rare: true },
          hidden: true,
        },
        { field: 'protocol', title: t('protocol'), labels: PROTOCOL_LABELS, filter: { rare: true }, hidden: true },
        ...clientColumn,
        { field: 'departmentId', title: t('department'), format: (id) => departmentName(id) ?? '', hidden: true },
        { field: 'vendor', title: t('vendor'), hidden: true },
        { field: 'model', title: t('model'), filter: { Control: ModelPicker }, hidden: !filters.model },
        {
          field: 'firmware',
          title: t('firmware'),
          filter: { Control: FirmwarePicker },
          hidden: !filters.model && !filters.firmware,
        },
        { field: 'serialNumber', title: t('serialNumber'), hidden: true },
        { field: 'iccid', title: 'ICCID', hidden: filters.expiring !== 'sim' },
        { field: 'simExpiresOn', title: t('simExpiresOn'), hidden: filters.expiring !== 'sim' },
        { field: 'meterExpiresOn', title: t('meterExpiresOn'), hidden: filters.expiring !== 'meter' },
        { field: 'installedOn', title: t('installedOn'), hidden: true },
        {
          field: 'lastSeenAt',
          title: t('lastSeenAt'),
          format: dateTime,
          render: (pile) => <RelativeTime at={pile.lastSeenAt} />,
        },
        {
          field: 'retiredAt',
          title: say(RETIRED),
          format: dateMinute,
          hidden: true,
          filter: { name: 'retired', title: t('inService'), labels: RETIRED_CHOICES, rare: true },
        },
        { field: 'createdAt', title: t('createdAt'), format: dateMinute, hidden: true },
      ]}
      filters={[
        ...placeFilters.map((filter) => ({ ...filter, rare: filter.name === 'departmentId' })),
        ...fleetFilters,
        {
          name: 'status',
          title: t('status'),
          linked: say(PILE_STATUS_LABELS[list.filters.status as PileStatus] ?? RETIRED),
        },
        { name: 'ownerId', title: t('owner'), linked: list.rows[0]?.ownerName ?? '' },
      ]}
      unfiltered={list.embedded}
      editing={{
        need: editPile,
        addLabel: !owner?.erased && t('addPile'),
        dialog: (pile) => <PileDialog pile={pile} owner={owner} />,
      }}
      deleting={{ endpoint: deletePiles, nameOf: (pile) => pile.code }}
      empty={t('noPiles')}
    />
  );
}
