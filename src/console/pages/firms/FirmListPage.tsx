import { Typography } from 'antd';
import type { ReactNode } from 'react';
import { listElectricians } from '../../../contract/firms/electricians';
import { deleteFirms, editFirm, type Firm, listFirms } from '../../../contract/firms/firms';
import { Page } from '../../kit/display/Page';
import { PageLink } from '../../kit/display/PageLink';
import { SectionTabs } from '../../kit/display/SectionTabs';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList, useList } from '../../kit/list/use-list';
import { RegionPicker } from '../../kit/pickers/RegionPicker';
import { useSession } from '../../kit/session';
import { Scorecards } from '../firm-pay/Scorecards';
import { Sheets } from '../firm-pay/Sheets';
import { useSeesSheets } from '../firm-pay/sheet-parts';
import { Electricians } from './Electricians';
import { FirmDialog } from './FirmDialog';
import { TAKING_LABELS } from './labels';
import { useText } from './text';

function Firms(): ReactNode {
  const t = useText();
  const isOperator = useSession(({ firmId }) => firmId === null);
  const contactOf = ({ contacts: [first] }: Firm): string | null => (first ? `${first.name} ${first.phone}` : null);
  const certifiedOf = ({ certified, electricians }: Firm): string => `${certified} / ${electricians}`;
  return (
    <DataTable
      title={t('firms')}
      list={useEmbeddedList(listFirms)}
      columns={[
        {
          field: 'name',
          title: t('name'),
          filter: 'text',
          render: ({ id, name }) => <PageLink to={`/service/firms/${id}`}>{name}</PageLink>,
        },
        { field: 'takesWork', title: t('status'), labels: TAKING_LABELS },
        {
          field: 'territoryNames',
          title: t('territory'),
          width: 220,
          filter: { name: 'regionCode', title: t('region'), Control: RegionPicker },
        },
        { key: 'contact', title: t('contacts'), render: contactOf, exported: contactOf },
        {
          field: 'openWorkOrders',
          title: t('openWork'),
          render: ({ id, openWorkOrders }) => (
            <PageLink to={`/service/workOrders?stage=open&firmId=${id}`}>{openWorkOrders}</PageLink>
          ),
        },
        {
          field: 'devicesInStock',
          title: t('stock'),
          render: ({ id, devicesInStock }) => (
            <PageLink to={`/service/stock?state=inStock&firmId=${id}`}>{devicesInStock}</PageLink>
          ),
        },
        {
          key: 'certified',
          title: t('certified'),
          exported: certifiedOf,
          render: (firm) => (
            <Typography.Text type={firm.certified < firm.electricians ? 'danger' : undefined}>
              {certifiedOf(firm)}
            </Typography.Text>
          ),
        },
      ]}
      editing={
        isOperator ? { need: editFirm, addLabel: t('add'), dialog: (firm) => <FirmDialog firm={firm} /> } : undefined
      }
      deleting={isOperator ? { endpoint: deleteFirms, nameOf: ({ name }) => name } : undefined}
      empty={t('empty')}
    />
  );
}

/** Its filters are in the address, so that the workbench can link to the certificates that run out. */
function AllElectricians(): ReactNode {
  return <Electricians list={useList(listElectricians)} />;
}

export default function FirmListPage(): ReactNode {
  const t = useText();
  const seesSheets = useSeesSheets();
  return (
    <Page>
      <SectionTabs
        sections={[
          { key: 'firms', label: t('firms'), content: <Firms /> },
          { key: 'scorecards', label: t('scorecards'), content: <Scorecards /> },
          ...(seesSheets ? [{ key: 'sheets', label: t('sheets'), content: <Sheets /> }] : []),
          { key: 'electricians', label: t('electricians'), content: <AllElectricians /> },
        ]}
      />
    </Page>
  );
}
