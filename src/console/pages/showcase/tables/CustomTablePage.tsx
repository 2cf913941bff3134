import { Button, Checkbox, Segmented, Switch } from 'antd';
import { type ReactNode, useState } from 'react';
import * as z from 'zod';
import { listSamples } from '../../../../contract/showcase/samples';
import { Page } from '../../../kit/display/Page';
import { DataTable } from '../../../kit/list/DataTable';
import { useList } from '../../../kit/list/use-list';
import { readStored, writeStored } from '../../../kit/storage';
import { Sortable, SortableItem } from '../parts/Sortable';
import { Row, Setting, Specimen } from '../parts/Specimen';
import { useSampleColumns } from '../parts/sample-columns';
import { useText as useFieldText } from '../parts/text';
import styles from './tables.module.css';
import { useText } from './text';

const FIELDS = ['title', 'author', 'status', 'rate', 'pageViews', 'percent', 'datetime'] as const;
const DENSITIES = ['large', 'middle', 'small'] as const;
const STORAGE_NAME = 'showcase-table-look';

const Look = z.object({
  stripes: z.boolean(),
  borders: z.boolean(),
  density: z.enum(DENSITIES),
  order: z.array(z.enum(FIELDS)).length(FIELDS.length),
  hidden: z.array(z.enum(FIELDS)),
});
type Look = z.infer<typeof Look>;

const DEFAULT_LOOK: Look = { stripes: true, borders: false, density: 'middle', order: [...FIELDS], hidden: [] };

export default function CustomTablePage(): ReactNode {
  const t = useText();
  const field = useFieldText();
  const columns = useSampleColumns();
  const [look, setLook] = useState(() => Look.safeParse(readStored(STORAGE_NAME)).data ?? DEFAULT_LOOK);
  const shown = look.order.filter((name) => !look.hidden.includes(name));

  function change(changes: Partial<Look>): void {
    setLook({ ...look, ...changes });
    writeStored(STORAGE_NAME, { ...look, ...changes });
  }

  return (
    <Page>
      <Specimen
        title={t('look')}
        hint={t('lookHint')}
        extra={<Button onClick={() => change(DEFAULT_LOOK)}>{t('restore')}</Button>}
      >
        <Row>
          {(['stripes', 'borders'] as const).map((name) => (
            <Setting key={name} label={t(name)}>
              {(id) => <Switch id={id} checked={look[name]} onChange={(isOn) => change({ [name]: isOn })} />}
            </Setting>
          ))}
          <Segmented
            aria-label={t('density')}
            options={DENSITIES.map((value) => ({ value, label: t(value) }))}
            value={look.density}
            onChange={(density) => change({ density })}
          />
        </Row>
        <Sortable order={look.order} onChange={(order) => change({ order })}>
          <ul className={styles.chips}>
            {look.order.map((name) => (
              <SortableItem key={name} id={name} name={columns[name].title}>
                <Checkbox
                  checked={shown.includes(name)}
                  disabled={shown.length === 1 && shown.includes(name)}
                  onChange={({ target }) =>
                    change({
                      hidden: target.checked ? look.hidden.filter((other) => other !== name) : [...look.hidden, name],
                    })
                  }
                >
                  {columns[name].title}
                </Checkbox>
              </SortableItem>
            ))}
          </ul>
        </Sortable>
      </Specimen>
      <DataTable
        title={t('articles')}
        list={useList(listSamples)}
        columns={shown.map((name) => columns[name])}
        empty={field('noSamples')}
        tableProps={{
          bordered: look.borders,
          size: look.density,
          rowClassName: (_, index) => (look.stripes && index % 2 && styles.stripe) || '',
        }}
      />
    </Page>
  );
}
