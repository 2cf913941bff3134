import { Button, Dropdown, type MenuProps } from 'antd';
import { type ReactNode, useState } from 'react';
import { type Labels, StatusTag } from '../../../kit/display/StatusTag';
import { Icon } from '../../../kit/icons/Icon';
import { copy } from '../parts/copy';
import { Specimen } from '../parts/Specimen';
import styles from './drag.module.css';
import { PILE_CODES, PileFace } from './PileFace';
import { useText } from './text';

type State = 'idle' | 'charging' | 'disabled';

const STATES: Labels<State> = {
  idle: { zh: '空闲', en: 'Idle', tone: 'good' },
  charging: { zh: '充电中', en: 'Charging', tone: 'busy' },
  disabled: { zh: '已停用', en: 'Disabled', tone: 'idle' },
};

/** Each action, and the state that it leads from and to. */
const MOVES = [
  { name: 'start', icon: 'play-line', from: 'idle', to: 'charging' },
  { name: 'halt', icon: 'stop-line', from: 'charging', to: 'idle' },
  { name: 'disable', icon: 'forbid-line', from: 'idle', to: 'disabled' },
  { name: 'enable', icon: 'checkbox-circle-line', from: 'disabled', to: 'idle' },
] as const;

function PileTile({ code }: { code: string }): ReactNode {
  const t = useText();
  const [state, setState] = useState<State>('idle');
  const menu: MenuProps = {
    items: [
      ...MOVES.map(({ name, icon, from, to }) => ({
        key: name,
        label: t(name),
        icon: <Icon name={icon} />,
        disabled: state !== from,
        onClick: () => setState(to),
      })),
      { type: 'divider' },
      { key: 'copy', label: t('copy'), icon: <Icon name="file-copy-line" />, onClick: () => copy(code) },
    ],
  };
  return (
    <Dropdown menu={menu} trigger={['contextMenu']}>
      <li className={styles.tile}>
        <PileFace code={code}>
          <StatusTag label={STATES[state]} />
        </PileFace>
        <Dropdown menu={menu} trigger={['click']}>
          <Button type="text" size="small" icon={<Icon name="more-2-fill" />} aria-label={t('more', { code })} />
        </Dropdown>
      </li>
    </Dropdown>
  );
}

export default function ContextMenuPage(): ReactNode {
  const t = useText();
  return (
    <Specimen title={t('piles')} hint={t('menuHint')}>
      <ul className={styles.tiles}>
        {PILE_CODES.map((code) => (
          <PileTile key={code} code={code} />
        ))}
      </ul>
    </Specimen>
  );
}
