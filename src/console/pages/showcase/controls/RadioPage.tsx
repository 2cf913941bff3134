import { Radio, type RadioGroupProps, Segmented } from 'antd';
import type { ReactNode } from 'react';
import { Trial } from '../parts/Specimen';
import { Controls } from './Controls';
import { BANDS, useChoices, type Word } from './choices';
import { useText } from './text';

function Radios<Value>({
  onChange,
  ...group
}: Omit<RadioGroupProps, 'onChange'> & { onChange(value: Value): void }): ReactNode {
  return <Radio.Group {...group} onChange={({ target }) => onChange(target.value)} />;
}

export default function RadioPage(): ReactNode {
  const t = useText();
  const { options, show } = useChoices();
  const supplies = [...options(['singlePhase', 'threePhase']), { value: 'direct', label: t('direct'), disabled: true }];
  return (
    <Controls>
      <Trial<Word> title={t('startMode')} initial="byCard" show={show}>
        {(control) => <Radios {...control} options={options(['byCard', 'byApp', 'byPlug'])} />}
      </Trial>
      <Trial title={t('power')} initial="7 kW">
        {(control) => (
          <Radios {...control} optionType="button" buttonStyle="solid" options={['3.5 kW', '7 kW', '11 kW', '22 kW']} />
        )}
      </Trial>
      <Trial<Word> title={t('supply')} initial="singlePhase" show={show}>
        {(control) => <Radios {...control} vertical options={supplies} />}
      </Trial>
      <Trial<Word> title={t('band')} initial="valley" show={show}>
        {(control) => <Segmented {...control} options={options(BANDS)} />}
      </Trial>
    </Controls>
  );
}
