import { Button, Card, Empty, Flex, Select, Timeline, Typography } from 'antd';
import { type ReactNode, useState } from 'react';
import type { Text } from '../../../../contract/kernel/text';
import type { TimelineEntry } from '../../../../contract/reports/pile-timeline';
import { getPileTimeline, TIMELINE_KINDS } from '../../../../contract/reports/pile-timeline';
import { useApi } from '../../../kit/api/hooks';
import { useDialog } from '../../../kit/dialog/use-dialog';
import { Loaded } from '../../../kit/display/Loaded';
import { PageLink } from '../../../kit/display/PageLink';
import { dateMinute } from '../../../kit/format';
import { useSay } from '../../../kit/text';
import { HandoverButtons } from '../../corrections/handovers/HandoverButtons';
import { Warranties } from '../../work-orders/Warranties';
import { useText } from './text';

type Kind = TimelineEntry['kind'];

const SHOWN_AT_FIRST = 8;

const KINDS: Record<Kind, Text & { color: string }> = {
  workOrder: { zh: '工单', en: 'Work orders', color: 'blue' },
  owner: { zh: '车主', en: 'Owners', color: 'green' },
  swap: { zh: '更换设备', en: 'Swaps', color: 'blue' },
  site: { zh: '位置', en: 'Sites', color: 'blue' },
  alarm: { zh: '告警', en: 'Alarms', color: 'red' },
  warranty: { zh: '质保', en: 'Warranties', color: 'gray' },
  share: { zh: '共享', en: 'Shares', color: 'green' },
  retired: { zh: '退役', en: 'Retirement', color: 'gray' },
};

function TimelineItem({ entry: { title, link, details, at, by } }: { entry: TimelineEntry }): ReactNode {
  return (
    <>
      <Flex wrap gap="0 12px">
        {link ? <PageLink to={link}>{title}</PageLink> : <strong>{title}</strong>}
        <Typography.Text type="secondary">{[dateMinute(at), by].filter(Boolean).join(' · ')}</Typography.Text>
      </Flex>
      <div style={{ overflowWrap: 'anywhere' }}>{details.join(' · ')}</div>
    </>
  );
}

function TimelineEntries({ list }: { list: TimelineEntry[] }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const [isWhole, setWhole] = useState(false);
  if (!list.length) return <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('noHistory')} />;
  const shown = isWhole ? list : list.slice(0, SHOWN_AT_FIRST);
  return (
    <Flex vertical align="start" gap="middle">
      <Timeline
        items={shown.map((entry) => ({
          key: entry.key,
          color: KINDS[entry.kind].color,
          content: (
            <>
              <TimelineItem entry={entry} />
              <HandoverButtons entry={entry} show={dialog.show} />
            </>
          ),
        }))}
      />
      {shown.length < list.length && (
        <Button onClick={() => setWhole(true)}>{t('showAll', { total: list.length })}</Button>
      )}
      {dialog.element}
    </Flex>
  );
}

/** A pile's whole life: work orders, owners, swaps, moves, shares, alarms and both warranties. */
export function PileTimeline({ pileId }: { pileId: number }): ReactNode {
  const t = useText();
  const say = useSay();
  const [kind, setKind] = useState<Kind>();
  const query = useApi(getPileTimeline, { id: pileId }, { quiet: true });
  const present = TIMELINE_KINDS.filter((each) => query.data?.list.some((entry) => entry.kind === each));
  const filter = (
    <Select
      allowClear
      aria-label={t('everything')}
      placeholder={t('everything')}
      style={{ width: 140 }}
      options={present.map((value) => ({ value, label: say(KINDS[value]) }))}
      value={kind}
      onChange={setKind}
    />
  );
  return (
    <Card role="region" aria-label={t('timeline')} title={t('timeline')} extra={present.length > 1 && filter}>
      <Loaded query={query}>
        {({ list, warranties, olderAlarms }) => (
          <Flex vertical gap="large">
            <Warranties warranties={warranties} />
            <TimelineEntries list={list.filter((entry) => !kind || entry.kind === kind)} />
            {olderAlarms > 0 && (
              <PageLink to={`/operations/alarms?pileId=${pileId}`}>{t('olderAlarms', { total: olderAlarms })}</PageLink>
            )}
          </Flex>
        )}
      </Loaded>
    </Card>
  );
}
