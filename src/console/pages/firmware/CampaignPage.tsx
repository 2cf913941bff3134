import { Alert, Button, Checkbox, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import {
  CAMPAIGN_PILE_STATES,
  type Campaign,
  cancelCampaign,
  getCampaign,
  listCampaignPiles,
  pauseCampaign,
  resumeCampaign,
} from '../../../contract/firmware/campaigns';
import { useAction } from '../../kit/api/hooks';
import { Can } from '../../kit/Can';
import { PILE_STATUS_LABELS } from '../../kit/charging/labels';
import { ConfirmDialog } from '../../kit/dialog/ConfirmDialog';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Facts } from '../../kit/display/Facts';
import { HeadCard } from '../../kit/display/Page';
import { RecordPage } from '../../kit/display/RecordPage';
import { StatusTag } from '../../kit/display/StatusTag';
import { Field } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { count, dateMinute } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList } from '../../kit/list/use-list';
import { useTabTitle } from '../../kit/tab';
import { useSay } from '../../kit/text';
import { CAMPAIGN_LABELS, PILE_STATE_LABELS, waveSizes } from './labels';
import { useText } from './text';
import { VersionHistory } from './VersionHistory';

function Steering({ campaign: { id, status, counts, isSeenWhole } }: { campaign: Campaign }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const pause = useAction(pauseCampaign);
  const failures = counts.failed + counts.lost;
  const resuming = (
    <FormDialog title={t('resume')} okText={t('resume')} endpoint={resumeCampaign} fixed={{ id }}>
      <Typography.Paragraph>
        {t('askResume', counts)} {status === 'halted' && t('askResumeHalted')}
      </Typography.Paragraph>
      {failures > 0 && (
        <Field name="retry" valuePropName="checked">
          <Checkbox>{t('retry', { count: failures })}</Checkbox>
        </Field>
      )}
    </FormDialog>
  );
  const cancelling = (
    <ConfirmDialog title={t('cancel')} danger endpoint={cancelCampaign} input={{ id }}>
      {t('askCancel', counts)}
    </ConfirmDialog>
  );
  if (status === 'finished' || status === 'cancelled') return null;
  if (!isSeenWhole) return <Typography.Text type="secondary">{t('seenInPart')}</Typography.Text>;
  return (
    <Can need={pauseCampaign}>
      {status === 'running' ? (
        <Button loading={pause.isPending} onClick={() => pause.mutate({ id })}>
          {t('pause')}
        </Button>
      ) : (
        <Button onClick={() => dialog.show(resuming)}>{t('resume')}</Button>
      )}
      <Button danger onClick={() => dialog.show(cancelling)}>
        {t('cancel')}
      </Button>
      {dialog.element}
    </Can>
  );
}

function CampaignView({ campaign }: { campaign: Campaign }): ReactNode {
  const t = useText();
  const say = useSay();
  const { id, model, firmware, status, counts, windowFrom, windowTo } = campaign;
  useTabTitle(`${model} → ${firmware}`);
  return (
    <>
      <HeadCard
        title={`${model} → ${firmware}`}
        tags={<StatusTag label={CAMPAIGN_LABELS[status]} />}
        actions={<Steering campaign={campaign} />}
      >
        <Flex vertical gap="middle">
          <Alert showIcon type={status === 'halted' ? 'error' : 'info'} title={campaign.standing} />
          <Facts
            large
            items={CAMPAIGN_PILE_STATES.map((state) => [say(PILE_STATE_LABELS[state]), count(counts[state])])}
          />
          <Facts
            items={[
              [t('waveSizes'), waveSizes(campaign.waveEnds)],
              [t('window'), windowFrom === windowTo ? t('allDay') : `${windowFrom}–${windowTo}`],
              ...(['maxFailedPercent', 'returnMinutes', 'restMinutes', 'atOnce'] as const).map(
                (name): [string, number] => [t(name), campaign[name]],
              ),
              [t('createdBy'), `${campaign.createdBy} · ${dateMinute(campaign.createdAt)}`],
            ]}
          />
        </Flex>
      </HeadCard>
      <DataTable
        title={t('piles')}
        list={useEmbeddedList(listCampaignPiles, { campaignId: id })}
        columns={[
          { field: 'pileCode', title: t('pile'), filter: 'text', link: (pile) => ['pile', pile.id] },
          { field: 'state', title: t('state'), labels: PILE_STATE_LABELS, filter: 'select' },
          { field: 'problem', title: t('problem'), width: 240 },
          { field: 'wave', title: t('wave') },
          { field: 'status', title: t('pileStatus'), labels: PILE_STATUS_LABELS },
          { field: 'firmwareBefore', title: t('before') },
          { field: 'firmwareNow', title: t('now') },
          { field: 'sentAt', title: t('sentAt'), format: dateMinute },
        ]}
        empty={t('noPile')}
      />
      <VersionHistory model={model} />
    </>
  );
}

export default function CampaignPage(): ReactNode {
  return <RecordPage endpoint={getCampaign}>{(campaign) => <CampaignView campaign={campaign} />}</RecordPage>;
}
