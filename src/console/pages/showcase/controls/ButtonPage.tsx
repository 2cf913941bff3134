import { Button, type ButtonProps, Switch } from 'antd';
import { type ReactNode, useState } from 'react';
import { getHealth } from '../../../../contract/system/health';
import { useAction } from '../../../kit/api/hooks';
import { dateTime } from '../../../kit/format';
import { Icon } from '../../../kit/icons/Icon';
import { Readout, Row, Setting, Specimen } from '../parts/Specimen';
import { Controls } from './Controls';
import type { Word } from './choices';
import { useText } from './text';

const KINDS: [Word, ButtonProps][] = [
  ['start', { type: 'primary' }],
  ['schedule', {}],
  ['addPile', { type: 'dashed' }],
  ['more', { type: 'text' }],
  ['stop', { danger: true }],
];

const SIZES: [Word, ButtonProps][] = [
  ['large', { size: 'large', type: 'primary', icon: <Icon name="flashlight-line" /> }],
  ['middle', { shape: 'round', icon: <Icon name="plug-line" /> }],
  ['small', { size: 'small', icon: <Icon name="timer-line" /> }],
  ['refresh', { shape: 'circle', icon: <Icon name="refresh-line" />, children: null }],
];

function Buttons({ buttons, disabled }: { buttons: [Word, ButtonProps][]; disabled?: boolean }): ReactNode {
  const t = useText();
  const [pressed, setPressed] = useState<Word>();
  return (
    <>
      <Row>
        {buttons.map(([word, { children = t(word), ...look }]) => (
          <Button key={word} {...look} aria-label={t(word)} disabled={disabled} onClick={() => setPressed(word)}>
            {children}
          </Button>
        ))}
      </Row>
      <Readout label={t('pressed')}>{pressed && t(pressed)}</Readout>
    </>
  );
}

export default function ButtonPage(): ReactNode {
  const t = useText();
  const ping = useAction(getHealth, { announce: false });
  const [isPluggedIn, setPluggedIn] = useState(false);
  return (
    <Controls>
      <Specimen title={t('kinds')} hint={t('kindsHint')}>
        <Buttons buttons={KINDS} />
      </Specimen>
      <Specimen title={t('iconsAndSizes')} hint={t('iconsHint')}>
        <Buttons buttons={SIZES} />
      </Specimen>
      <Specimen title={t('busy')} hint={t('busyHint')}>
        <Row>
          <Button icon={<Icon name="pulse-line" />} loading={ping.isPending} onClick={() => ping.mutate()}>
            {t('ping')}
          </Button>
        </Row>
        <Readout>{ping.isSuccess && t('answeredAt', { time: dateTime(ping.submittedAt) })}</Readout>
      </Specimen>
      <Specimen
        title={t('disabledGroup')}
        hint={t('disabledHint')}
        extra={
          <Setting label={t('pluggedIn')}>
            {(id) => <Switch id={id} checked={isPluggedIn} onChange={setPluggedIn} />}
          </Setting>
        }
      >
        <Buttons buttons={KINDS.slice(0, 2)} disabled={!isPluggedIn} />
      </Specimen>
    </Controls>
  );
}
