import { Button, Checkbox, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import { deleteShares, editShare, endShare, listShares, type Share } from '../../../contract/shares/shares';
import { Can } from '../../kit/Can';
import { DeleteDialog } from '../../kit/dialog/ConfirmDialog';
import { useDialog } from '../../kit/dialog/use-dialog';
import { PageLink } from '../../kit/display/PageLink';
import { RecordLink } from '../../kit/display/RecordLink';
import { type Labels, StatusTag } from '../../kit/display/StatusTag';
import { Field } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { count, dateMinute, day, yuan } from '../../kit/format';
import { Icon } from '../../kit/icons/Icon';
import { DataTable } from '../../kit/list/DataTable';
import { type List, useEmbeddedList } from '../../kit/list/use-list';
import { useScheduleWords } from '../power/schedules/wording';
import { ShareDialog, useTermsWords } from './ShareDialog';
import { useText } from './text';

const STATUS_LABELS: Labels<Share['status']> = {
  active: { zh: '共享中', en: 'Active', tone: 'good' },
  upcoming: { zh: '未开始', en: 'Not begun', tone: 'busy' },
  ended: { zh: '已结束', en: 'Ended', tone: 'idle' },
};
const NO_CARD = { zh: '无卡，只能用手机', en: 'No card: by phone only', tone: 'idle' } as const;

function Guest({ share }: { share: Share }): ReactNode {
  return (
    <Flex gap="small" align="center">
      <RecordLink to="owner" id={share.guestId}>
        {share.guestName}
      </RecordLink>
      {share.guestCardCount === 0 && share.status !== 'ended' && <StatusTag label={NO_CARD} />}
    </Flex>
  );
}

function EndDialog({ share }: { share: Share }): ReactNode {
  const t = useText();
  const total = share.otherShareCount;
  return (
    <FormDialog
      title={t('endShare')}
      okText={t('end')}
      danger
      endpoint={endShare}
      fixed={{ id: share.id }}
      initial={{ withOthers: false }}
    >
      <Typography.Paragraph>{t(total ? 'confirmEndOne' : 'confirmEnd', { ...share, total })}</Typography.Paragraph>
      {total > 0 && (
        <Field name="withOthers" valuePropName="checked">
          <Checkbox>{t('withOthers')}</Checkbox>
        </Field>
      )}
    </FormDialog>
  );
}

export function ShareTable({
  list,
  pileCode,
}: {
  list: List<typeof listShares>;
  pileCode?: string | undefined;
}): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const { hours } = useScheduleWords();
  const termsWords = useTermsWords();
  const nextWords = ({ nextTerms }: Share): string | null =>
    nextTerms && t('fromDay', { day: day(nextTerms.fromAt), terms: termsWords(nextTerms) });
  const isRunning = ({ endedAt }: Share): boolean => endedAt === null;
  const add = (
    <Can need={editShare}>
      <Button
        type="primary"
        icon={<Icon name="add-line" />}
        onClick={() => dialog.show(<ShareDialog pileCode={pileCode} />)}
      >
        {t('addShare')}
      </Button>
      {dialog.element}
    </Can>
  );
  return (
    <DataTable
      title={t('shares')}
      list={list}
      toolbar={add}
      columns={[
        { field: 'pileCode', title: t('pile'), filter: 'text', link: ({ pileId }) => ['pile', pileId] },
        {
          field: 'ownerName',
          title: t('owner'),
          width: 160,
          filter: { name: 'name', title: t('eitherName') },
          link: ({ ownerId }) => ['owner', ownerId],
        },
        { field: 'guestName', title: t('guest'), render: (share) => <Guest share={share} /> },
        { field: 'status', title: t('status'), labels: STATUS_LABELS, filter: 'select' },
        {
          key: 'hours',
          title: t('hours'),
          width: 260,
          render: (share) => (
            <Flex vertical>
              {hours([share])}
              {share.nextTerms && <Typography.Text type="secondary">{nextWords(share)}</Typography.Text>}
            </Flex>
          ),
          exported: (share) => [hours([share]), nextWords(share)].filter(Boolean).join('; '),
        },
        {
          field: 'serviceFee',
          title: t('serviceFee'),
          render: ({ isFamily, serviceFee }) => (isFamily ? t('family') : serviceFee),
        },
        { field: 'unpaidLimitFen', title: t('unpaidLimit'), format: yuan, hidden: true },
        { field: 'platformPercent', title: t('platformPercent') },
        { field: 'validFrom', title: t('validFrom') },
        { field: 'validUntil', title: t('validUntil'), hidden: true },
        { field: 'revisedAt', title: t('revisedAt'), format: dateMinute, hidden: true },
        { field: 'endedAt', title: t('endedAt'), format: dateMinute, hidden: true },
        {
          field: 'orderCount',
          title: t('orders'),
          format: count,
          render: ({ id, orderCount }) =>
            orderCount ? <PageLink to={`/billing/guestOrders?shareId=${id}`}>{count(orderCount)}</PageLink> : 0,
        },
      ]}
      actions={[
        { label: t('edit'), need: editShare, when: isRunning, dialog: (share) => <ShareDialog share={share} /> },
        {
          label: t('end'),
          need: endShare,
          when: isRunning,
          dialog: (share) => <EndDialog share={share} />,
        },
        {
          label: t('delete'),
          need: deleteShares,
          danger: true,
          when: ({ orderCount }) => orderCount === 0,
          dialog: (share) => (
            <DeleteDialog
              endpoint={deleteShares}
              records={[{ id: share.id, name: `${share.pileCode} · ${share.guestName}` }]}
            />
          ),
        },
      ]}
      unfiltered={list.embedded}
      empty={t('noShares')}
    />
  );
}

/** The shares of one pile or owner, on that record's page. */
export function SharesOf({
  of,
  pileCode,
}: {
  of: { pileId: number } | { ownerId: number };
  pileCode?: string;
}): ReactNode {
  const list = useEmbeddedList(listShares, of);
  return <ShareTable list={list} pileCode={pileCode} />;
}
