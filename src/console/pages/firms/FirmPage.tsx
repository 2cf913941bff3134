import { Alert, Button } from 'antd';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { listElectricians } from '../../../contract/firms/electricians';
import { editFirm, type Firm, listFirms } from '../../../contract/firms/firms';
import { useApi } from '../../kit/api/hooks';
import { Can } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Facts } from '../../kit/display/Facts';
import { Loaded } from '../../kit/display/Loaded';
import { HeadCard, Page } from '../../kit/display/Page';
import { PageLink } from '../../kit/display/PageLink';
import { SectionTabs } from '../../kit/display/SectionTabs';
import { StatusTag } from '../../kit/display/StatusTag';
import { useEmbeddedList } from '../../kit/list/use-list';
import { useSession } from '../../kit/session';
import { useTabTitle } from '../../kit/tab';
import { FirmSheetView } from '../firm-pay/FirmSheetView';
import { RateCardView } from '../firm-pay/RateCardView';
import { Scorecards } from '../firm-pay/Scorecards';
import { useSeesSheets } from '../firm-pay/sheet-parts';
import { Electricians } from './Electricians';
import { FirmDialog } from './FirmDialog';
import { TAKING_LABELS } from './labels';
import { useText } from './text';

function FirmView({ firm }: { firm: Firm }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const seesSheets = useSeesSheets();
  const isOperator = useSession(({ firmId }) => firmId === null);
  const { id, name, contacts, rateCard } = firm;
  const electricians = useEmbeddedList(listElectricians, { firmId: id });
  useTabTitle(name);
  const actions = isOperator && (
    <Can need={editFirm}>
      <Button onClick={() => dialog.show(<FirmDialog firm={firm} />)}>{t('edit')}</Button>
    </Can>
  );
  const people = contacts.map(({ name: person, duty, phone }) => (
    <div key={person + phone}>
      {person} {duty} <a href={`tel:${phone}`}>{phone}</a>
    </div>
  ));
  return (
    <>
      <HeadCard title={name} tags={<StatusTag label={TAKING_LABELS[`${firm.takesWork}`]} />} actions={actions}>
        <Facts
          items={[
            [t('territory'), firm.territoryNames.join(', ')],
            [t('contacts'), people.length ? people : null],
            [
              t('openWork'),
              <PageLink key="work" to={`/service/workOrders?stage=open&firmId=${id}`}>
                {firm.openWorkOrders}
              </PageLink>,
            ],
            [
              t('stock'),
              <PageLink key="stock" to={`/service/stock?state=inStock&firmId=${id}`}>
                {firm.devicesInStock}
              </PageLink>,
            ],
          ]}
        />
      </HeadCard>
      <SectionTabs
        sections={[
          ...(seesSheets ? [{ key: 'sheet', label: t('sheet'), content: <FirmSheetView firmId={id} /> }] : []),
          { key: 'scorecard', label: t('scorecards'), content: <Scorecards firmId={id} /> },
          { key: 'electricians', label: t('electricians'), content: <Electricians list={electricians} firmId={id} /> },
          ...(rateCard
            ? [{ key: 'rates', label: t('rateCard'), content: <RateCardView firm={firm} rates={rateCard} /> }]
            : []),
        ]}
      />
      {dialog.element}
    </>
  );
}

export default function FirmPage(): ReactNode {
  const t = useText();
  const query = useApi(listFirms, { id: useParams().id ?? 0 }, { quiet: true });
  return (
    <Page>
      <Loaded query={query}>
        {({ list: [firm] }) =>
          firm ? <FirmView firm={firm} /> : <Alert type="warning" showIcon title={t('noSuchFirm')} />
        }
      </Loaded>
    </Page>
  );
}
