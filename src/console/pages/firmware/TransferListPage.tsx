import { Empty } from 'antd';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { useSearchParams } from 'react-router';
import { type Campaign, listCampaigns } from '../../../contract/firmware/campaigns';
import { listImages } from '../../../contract/firmware/images';
import { listPileGroups } from '../../../contract/piles/pile-groups';
import { useApi } from '../../kit/api/hooks';
import { Page } from '../../kit/display/Page';
import { PageLink } from '../../kit/display/PageLink';
import { SectionTabs } from '../../kit/display/SectionTabs';
import { count, dateMinute } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useList } from '../../kit/list/use-list';
import { ModelPicker } from '../../kit/pickers/TraitPicker';
import { FileTransferTable } from '../commands/maintenance/FileTransferTable';
import { Images } from './Images';
import { CAMPAIGN_LABELS } from './labels';
import { useText } from './text';
import { VersionHistory } from './VersionHistory';

function Campaigns(): ReactNode {
  const t = useText();
  const nameOf = ({ model, firmware }: Campaign): string => `${model} → ${firmware}`;
  const progressOf = ({ counts, total }: Campaign): string => `${count(counts.updated)} / ${count(total)}`;
  const troubleOf = ({ counts }: Campaign): number => counts.failed + counts.lost;
  return (
    <DataTable
      title={t('campaigns')}
      list={useList(listCampaigns)}
      columns={[
        {
          key: 'campaign',
          title: t('campaign'),
          exported: nameOf,
          render: (campaign) => <PageLink to={`/operations/campaigns/${campaign.id}`}>{nameOf(campaign)}</PageLink>,
        },
        { field: 'status', title: t('status'), labels: CAMPAIGN_LABELS, filter: 'select' },
        { key: 'progress', title: t('progress'), render: progressOf, exported: progressOf },
        { key: 'trouble', title: t('trouble'), render: troubleOf, exported: troubleOf },
        { field: 'standing', title: t('standing'), width: 300 },
        { field: 'createdBy', title: t('createdBy'), hidden: true },
        { field: 'createdAt', title: t('createdAt'), format: dateMinute },
      ]}
      empty={t('noCampaigns')}
    />
  );
}

function Versions(): ReactNode {
  const t = useText();
  const [chosen, setChosen] = useState<string>();
  const commonest = useApi(listPileGroups, { by: 'model' }, { constant: true }).data?.list.find(
    ({ filter }) => filter.model,
  )?.name;
  const model = chosen ?? commonest;
  const picker = <ModelPicker aria-label={t('model')} style={{ minWidth: 140 }} value={model} onChange={setChosen} />;
  return model ? <VersionHistory model={model} extra={picker} /> : <Empty description={t('noVersions')} />;
}

/** Stored menus know the firmware page by this name. */
export default function TransferListPage(): ReactNode {
  const t = useText();
  // A link with a filter and no tab means the piles' own transfers.
  const [params] = useSearchParams();
  const isFiltered = ['pileCode', 'kind', 'stage'].some((name) => params.has(name));
  return (
    <Page>
      <SectionTabs
        initial={isFiltered ? 'transfers' : undefined}
        sections={[
          { key: 'campaigns', label: t('campaigns'), content: <Campaigns /> },
          { key: 'images', label: t('images'), need: listImages, content: <Images /> },
          { key: 'versions', label: t('versions'), content: <Versions /> },
          { key: 'transfers', label: t('transfers'), content: <FileTransferTable /> },
        ]}
      />
    </Page>
  );
}
