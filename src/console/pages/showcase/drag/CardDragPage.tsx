import { Button } from 'antd';
import { type ReactNode, useState } from 'react';
import { readStored, writeStored } from '../../../kit/storage';
import { Sortable, SortableItem } from '../parts/Sortable';
import { Specimen } from '../parts/Specimen';
import styles from './drag.module.css';
import { PILE_CODES, PileFace } from './PileFace';
import { useText } from './text';

const STORAGE_NAME = 'showcase-card-order';

function storedOrder(): string[] {
  const stored = [readStored(STORAGE_NAME)].flat();
  return PILE_CODES.toSorted((a, b) => stored.indexOf(a) - stored.indexOf(b));
}

export default function CardDragPage(): ReactNode {
  const t = useText();
  const [order, setOrder] = useState(storedOrder);

  function reorder(next: string[]): void {
    setOrder(next);
    writeStored(STORAGE_NAME, next);
  }

  return (
    <Specimen
      title={t('route')}
      hint={t('routeHint')}
      extra={<Button onClick={() => reorder(PILE_CODES)}>{t('restore')}</Button>}
    >
      <Sortable order={order} onChange={reorder}>
        <ol className={styles.tiles}>
          {order.map((code, index) => (
            <SortableItem key={code} id={code} name={code} className={styles.tile}>
              <PileFace code={code}>{t('stop', { place: index + 1 })}</PileFace>
            </SortableItem>
          ))}
        </ol>
      </Sortable>
    </Specimen>
  );
}
