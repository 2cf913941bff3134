import { Select } from 'antd';
import type { ReactNode } from 'react';
import { RegionPicker } from '../../../kit/pickers/RegionPicker';
import { Trial } from '../parts/Specimen';
import { Controls } from './Controls';
import { ALERTS, useChoices, type Word } from './choices';
import styles from './controls.module.css';
import { useText } from './text';

const plain = (...values: string[]): { value: string }[] => values.map((value) => ({ value }));

export default function SelectPage(): ReactNode {
  const t = useText();
  const { options, show } = useChoices();
  const models = [
    { label: t('alternating'), options: plain('AC-7', 'AC-11', 'AC-22') },
    { label: t('directCurrent'), options: plain('DC-20', 'DC-30') },
  ];
  return (
    <Controls>
      <Trial<string | undefined> title={t('model')} initial="AC-7">
        {(control) => <Select {...control} className={styles.field} allowClear showSearch options={models} />}
      </Trial>
      <Trial<Word[]> title={t('alerts')} initial={['faulted', 'offline']} show={show}>
        {(control) => (
          <Select
            {...control}
            className={styles.field}
            mode="multiple"
            showSearch={{ optionFilterProp: 'label' }}
            options={options(ALERTS)}
          />
        )}
      </Trial>
      <Trial title={t('tags')} initial={['B2']} show={(tags) => tags.join(', ')}>
        {(control) => (
          <Select {...control} className={styles.field} mode="tags" maxCount={10} options={plain('B1', 'B2', '4G')} />
        )}
      </Trial>
      <Trial<string | undefined> title={t('region')} initial="420106">
        {(control) => <RegionPicker {...control} style={{ width: 320 }} />}
      </Trial>
    </Controls>
  );
}
