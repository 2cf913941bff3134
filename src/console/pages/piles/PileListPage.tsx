import { Button, Select } from 'antd';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { PileGrouping } from '../../../contract/piles/pile-groups';
import { listPileGroups, PILE_GROUPINGS, type PileGroup } from '../../../contract/piles/pile-groups';
import { listPiles } from '../../../contract/piles/piles';
import { Page } from '../../kit/display/Page';
import type { Labels } from '../../kit/display/StatusTag';
import { count, percentOf } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useFirmFilter } from '../../kit/list/party-columns';
import type { Params } from '../../kit/list/use-list';
import { useEmbeddedList, useList } from '../../kit/list/use-list';
import { useChoosesClient } from '../../kit/pickers/parties';
import { useSay } from '../../kit/text';
import { PileTable } from './PileTable';
import { useText } from './text';

const GROUPINGS: Labels<PileGrouping> = {
  model: { zh: '型号', en: 'Model' },
  firmware: { zh: '固件', en: 'Firmware' },
  client: { zh: '车企', en: 'Client' },
  firm: { zh: '安装商', en: 'Firm' },
  city: { zh: '城市', en: 'City' },
  offline: { zh: '离线天数', en: 'Days offline' },
};

interface GroupsProps {
  by: PileGrouping;
  filters: Params;
  onPick(filter: Params): void;
}

function Groups({ by, filters, onPick }: GroupsProps): ReactNode {
  const t = useText();
  const name = useSay()(GROUPINGS[by]);
  const onlineShare = ({ online, piles }: PileGroup): string => percentOf(online, piles);
  return (
    <DataTable
      title={t('groupedBy', { name })}
      summary={t('groupsHelp')}
      list={useEmbeddedList(listPileGroups, { ...filters, by })}
      columns={[
        {
          field: 'name',
          title: name,
          render: (group) => (
            <Button type="link" size="small" style={{ padding: 0 }} onClick={() => onPick(group.filter)}>
              {group.name}
            </Button>
          ),
        },
        { field: 'piles', title: t('piles'), format: count },
        { field: 'online', title: t('onlineNow'), format: count },
        { key: 'onlineShare', title: t('onlineShare'), render: onlineShare, exported: onlineShare },
        { field: 'faulted', title: t('faultedNow'), format: count },
      ]}
      empty={t('noPiles')}
    />
  );
}

export default function PileListPage(): ReactNode {
  const t = useText();
  const say = useSay();
  const list = useList(listPiles);
  const [by, setBy] = useState<PileGrouping>();
  const hasChoice = { client: useChoosesClient(), firm: useFirmFilter().length > 0 };
  const offered = PILE_GROUPINGS.filter((each) => (each === 'client' || each === 'firm' ? hasChoice[each] : true));
  const grouping = (
    <Select
      allowClear
      aria-label={t('groupBy')}
      placeholder={t('groupBy')}
      style={{ minWidth: 110 }}
      popupMatchSelectWidth={false}
      options={offered.map((value) => ({ value, label: say(GROUPINGS[value]) }))}
      value={by}
      onChange={setBy}
    />
  );
  function pick(filter: Params): void {
    list.change(filter);
    setBy(undefined);
  }
  return (
    <Page>
      {by && <Groups key={by} by={by} filters={list.filters} onPick={pick} />}
      <PileTable list={list} toolbar={grouping} />
    </Page>
  );
}
