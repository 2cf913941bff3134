import { Switch, Timeline, Typography } from 'antd';
import { type ReactNode, useState } from 'react';
import { Icon } from '../../../kit/icons/Icon';
import { Row, Setting, Specimen } from '../parts/Specimen';
import { useText } from './text';

const EVENTS = [
  { name: 'plugged', time: '19:42', icon: 'plug-line', tone: 'info' },
  { name: 'started', time: '23:00', icon: 'flashlight-line', tone: 'success' },
  { name: 'limited', time: '00:15', icon: 'error-warning-line', tone: 'warning' },
  { name: 'resumed', time: '01:05', icon: 'flashlight-line', tone: 'success' },
  { name: 'full', time: '04:06', icon: 'battery-fill', tone: 'success' },
  { name: 'unplugged', time: '07:38', icon: 'car-line', tone: 'info' },
] as const;

export default function TimelinePage(): ReactNode {
  const t = useText();
  const [isReversed, setReversed] = useState(false);
  const [alternates, setAlternates] = useState(false);
  const items = EVENTS.map(({ name, time, icon, tone }) => ({
    key: name,
    title: time,
    icon: <Icon name={icon} size={16} style={{ color: `var(--ant-color-${tone})` }} />,
    content: (
      <>
        <Typography.Text strong>{t(name)}</Typography.Text>
        <Typography.Paragraph type="secondary">{t(`${name}Words`)}</Typography.Paragraph>
      </>
    ),
  }));
  return (
    <Specimen title={t('timeline')}>
      <Row>
        <Setting label={t('newestFirst')}>
          {(id) => <Switch id={id} checked={isReversed} onChange={setReversed} />}
        </Setting>
        <Setting label={t('alternate')}>
          {(id) => <Switch id={id} checked={alternates} onChange={setAlternates} />}
        </Setting>
      </Row>
      <Timeline
        items={items}
        reverse={isReversed}
        mode={alternates ? 'alternate' : 'start'}
        titleSpan={alternates ? undefined : '72px'}
        style={{ maxWidth: 720, marginTop: 16 }}
      />
    </Specimen>
  );
}
