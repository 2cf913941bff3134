import { Rate } from 'antd';
import type { ReactNode } from 'react';
import { Icon } from '../../../kit/icons/Icon';
import { Trial } from '../parts/Specimen';
import { Controls } from './Controls';
import { useText } from './text';

const RATINGS = ['rating1', 'rating2', 'rating3', 'rating4', 'rating5'] as const;

export default function RatePage(): ReactNode {
  const t = useText();
  const words = RATINGS.map((rating) => t(rating));
  return (
    <Controls>
      <Trial title={t('service')} initial={4}>
        {(control) => <Rate {...control} />}
      </Trial>
      <Trial title={t('speed')} initial={3.5}>
        {(control) => <Rate {...control} allowHalf />}
      </Trial>
      <Trial title={t('satisfaction')} initial={5} show={(stars) => words[stars - 1] ?? ''}>
        {(control) => (
          <Rate
            {...control}
            tooltips={words}
            character={<Icon name="heart-3-fill" />}
            style={{ color: 'var(--ant-color-error)' }}
          />
        )}
      </Trial>
      <Trial title={t('signal')} initial={6} show={(bars) => `${bars} / 8`}>
        {(control) => (
          <Rate
            {...control}
            count={8}
            character={<Icon name="flashlight-fill" />}
            style={{ color: 'var(--ant-color-primary)' }}
          />
        )}
      </Trial>
    </Controls>
  );
}
