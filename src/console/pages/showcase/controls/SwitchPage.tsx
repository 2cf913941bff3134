import { Popconfirm, Switch } from 'antd';
import type { ReactNode } from 'react';
import { Icon } from '../../../kit/icons/Icon';
import { Trial } from '../parts/Specimen';
import { Controls } from './Controls';
import { useChoices } from './choices';
import { useText } from './text';

export default function SwitchPage(): ReactNode {
  const t = useText();
  const { onOrOff } = useChoices();
  return (
    <Controls>
      <Trial title={t('sharing')} initial={false} show={onOrOff}>
        {(control) => <Switch {...control} />}
      </Trial>
      <Trial title={t('offPeakOnly')} initial={true} show={onOrOff}>
        {(control) => <Switch {...control} checkedChildren={t('on')} unCheckedChildren={t('off')} />}
      </Trial>
      <Trial title={t('lock')} hint={t('lockHint')} initial={true} show={onOrOff}>
        {({ onChange, ...control }) => (
          <Popconfirm title={t('sure')} onConfirm={() => onChange(!control.value)}>
            <Switch
              {...control}
              checkedChildren={<Icon name="lock-line" />}
              unCheckedChildren={<Icon name="lock-unlock-line" />}
            />
          </Popconfirm>
        )}
      </Trial>
      <Trial title={t('monthlyBill')} initial={true} show={onOrOff}>
        {(control) => <Switch {...control} size="small" />}
      </Trial>
    </Controls>
  );
}
