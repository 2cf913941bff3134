import { Rate } from 'antd';
import type { Sample } from '../../../../contract/showcase/samples';
import type { Labels } from '../../../kit/display/StatusTag';
import { count, dateMinute } from '../../../kit/format';
import type { Column } from '../../../kit/list/columns';
import styles from './parts.module.css';
import { useText } from './text';

export const SAMPLE_STATUSES: Labels<Sample['status']> = {
  published: { zh: '已发布', en: 'Published', tone: 'good' },
  draft: { zh: '草稿', en: 'Draft', tone: 'busy' },
  deleted: { zh: '已下架', en: 'Withdrawn', tone: 'idle' },
};

type Shown = 'id' | 'img' | 'title' | 'author' | 'status' | 'rate' | 'pageViews' | 'percent' | 'datetime';

export function detailAddress({ id }: Pick<Sample, 'id'>): string {
  return `/vab/table/detail?id=${id}`;
}

/** The sample table's columns, for each page to choose from. */
export function useSampleColumns(): Record<Shown, Column<Sample>> {
  const t = useText();
  return {
    id: { field: 'id', title: t('number') },
    img: { key: 'img', title: t('picture'), render: ({ img }) => <img className={styles.thumb} src={img} alt="" /> },
    title: { field: 'title', title: t('title'), filter: 'text', width: 300 },
    author: { field: 'author', title: t('author'), filter: 'text' },
    status: { field: 'status', title: t('status'), labels: SAMPLE_STATUSES, filter: 'select' },
    rate: { field: 'rate', title: t('rate'), render: ({ rate }) => <Rate disabled size="small" value={rate} /> },
    pageViews: { field: 'pageViews', title: t('pageViews'), format: count },
    percent: { field: 'percent', title: t('percent'), format: count },
    datetime: { field: 'datetime', title: t('datetime'), format: dateMinute },
  };
}
