import { type ReactNode, useState } from 'react';
import { Copyable } from '../../../kit/display/Copyable';
import { Columns } from '../../../kit/display/Page';
import { Icon } from '../../../kit/icons/Icon';
import { IconPicker } from '../../../kit/pickers/IconPicker';
import { Readout, Row, Specimen } from '../parts/Specimen';
import { useText } from './text';

const SIZES_PX = [16, 24, 40, 64];

export default function IconSelectorPage(): ReactNode {
  const t = useText();
  const [name, setName] = useState<string | undefined>('charging-pile-2-line');
  return (
    <Columns>
      <Specimen title={t('picker')} hint={t('pickerHint')}>
        <Row>
          <IconPicker value={name} onChange={setName} />
        </Row>
        <Readout>{name}</Readout>
      </Specimen>
      {name && (
        <Specimen title={t('preview')}>
          <Row>
            {SIZES_PX.map((size) => (
              <Icon key={size} name={name} size={size} style={{ color: 'var(--ant-color-primary)' }} />
            ))}
          </Row>
          <Copyable>{`<Icon name="${name}" />`}</Copyable>
        </Specimen>
      )}
    </Columns>
  );
}
