import { Alert, Button, Checkbox } from 'antd';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { useSearchParams } from 'react-router';
import { countAlarms, editAlarmRules, getAlarmRules, listAlarms } from '../../../contract/alarms/alarms';
import { listIncidents } from '../../../contract/alarms/incidents';
import { useApi } from '../../kit/api/hooks';
import { Can } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Page } from '../../kit/display/Page';
import { PageLink } from '../../kit/display/PageLink';
import { dateMinute } from '../../kit/format';
import { SavedViews } from '../../kit/list/SavedViews';
import { useList } from '../../kit/list/use-list';
import { AlarmTable } from './AlarmTable';
import { RulesDialog } from './dialogs';
import { useText } from './text';

function RulesButton(): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const rules = useApi(getAlarmRules).data;
  return (
    <>
      <Button disabled={!rules} onClick={() => rules && dialog.show(<RulesDialog rules={rules} />)}>
        {t('rules')}
      </Button>
      {dialog.element}
    </>
  );
}

export default function AlarmListPage(): ReactNode {
  const t = useText();
  const counts = useApi(countAlarms).data;
  const incidents = useApi(listIncidents, { open: true }).data?.list ?? [];
  const [isUnfolded, setUnfolded] = useState(false);
  const [params] = useSearchParams();
  // Whoever looks for one pile, or for their own alarms, should find them wherever they are.
  const mayFold =
    incidents.length > 0 && !['pileCode', 'mine', 'assigneeId', 'inIncident'].some((name) => params.has(name));
  const list = useList(listAlarms, mayFold && !isUnfolded ? { inIncident: false } : undefined);
  return (
    <Page>
      {incidents.map(({ id, title, openAlarms, startedAt }) => (
        <Alert
          key={id}
          showIcon
          type="error"
          title={t('incidentLine', { title, count: openAlarms, since: dateMinute(startedAt) })}
          action={<PageLink to={`/operations/incidents/${id}`}>{t('open')}</PageLink>}
        />
      ))}
      {mayFold && (
        <Checkbox checked={isUnfolded} onChange={({ target }) => setUnfolded(target.checked)}>
          {t('unfold')}
        </Checkbox>
      )}
      <AlarmTable
        list={list}
        summary={counts && t('counts', counts)}
        toolbar={
          <>
            <PageLink to="/operations/incidents">{t('incidents')}</PageLink>
            <SavedViews list={list} name="alarm" />
            <Can need={editAlarmRules}>
              <RulesButton />
            </Can>
          </>
        }
      />
    </Page>
  );
}
