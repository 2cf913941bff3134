import { Input, Typography } from 'antd';
import type { ReactNode } from 'react';
import { type Client, deleteClients, editClient, listClients } from '../../../contract/clients/clients';
import { exampleTerms } from '../../../contract/clients/example-terms';
import { listWorkOrders } from '../../../contract/work-orders/work-orders';
import { findRow } from '../../kit/api/list-endpoint';
import { useCan } from '../../kit/Can';
import { PageLink } from '../../kit/display/PageLink';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { count, yuan } from '../../kit/format';
import type { Column } from '../../kit/list/columns';
import { DataTable } from '../../kit/list/DataTable';
import { useList } from '../../kit/list/use-list';
import { useLanguage } from '../../kit/text';
import { TermsFields, termsInput } from './TermsFields';
import { useText } from './text';
import { WorkbookDialog } from './WorkbookDialog';

function ClientDialog({ client }: { client: Client | undefined }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t(client ? 'edit' : 'add')}
      width={720}
      endpoint={editClient}
      record={client}
      reload={(id) => findRow(listClients, { id }, id)}
      initial={exampleTerms(useLanguage())}
      toInput={termsInput}
    >
      <FieldRow>
        <Field name="name" label={t('name')}>
          <Input />
        </Field>
        <Field name="note" label={t('note')}>
          <Input />
        </Field>
      </FieldRow>
      <Typography.Paragraph type="secondary">{t(client ? 'changesHelp' : 'examples')}</Typography.Paragraph>
      <TermsFields />
    </FormDialog>
  );
}

export default function ClientListPage(): ReactNode {
  const t = useText();
  const inWords = (key: 'package' | 'warranties' | 'limits', words: (client: Client) => string): Column<Client> => ({
    key,
    title: t(key),
    render: words,
    exported: words,
  });
  return (
    <DataTable
      title={t('clients')}
      summary={useCan()(editClient) && t('about')}
      list={useList(listClients)}
      columns={[
        { field: 'name', title: t('name') },
        {
          field: 'pileCount',
          title: t('piles'),
          render: ({ id, pileCount }) => <PageLink to={`/charging/piles?clientId=${id}`}>{count(pileCount)}</PageLink>,
        },
        {
          field: 'openWorkOrders',
          title: t('openWork'),
          render: ({ id, openWorkOrders }) => (
            <PageLink to={`/service/workOrders?stage=open&clientId=${id}`}>{count(openWorkOrders)}</PageLink>
          ),
        },
        inWords('package', ({ packageM, fenPerMetre }) => t('packageWords', { packageM, price: yuan(fenPerMetre) })),
        inWords('limits', (client) => t('limitWords', client)),
        { ...inWords('warranties', (client) => t('warrantyWords', client)), hidden: true },
        { field: 'photoSlots', title: t('photoCount'), render: ({ photoSlots }) => photoSlots.length },
        { field: 'note', title: t('note'), width: 240, hidden: true },
      ]}
      actions={[{ label: t('workbook'), need: listWorkOrders, dialog: (client) => <WorkbookDialog client={client} /> }]}
      editing={{ need: editClient, addLabel: t('add'), dialog: (client) => <ClientDialog client={client} /> }}
      deleting={{ endpoint: deleteClients, nameOf: ({ name }) => name }}
      empty={t('empty')}
    />
  );
}
