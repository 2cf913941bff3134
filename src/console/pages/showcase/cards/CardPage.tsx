import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { listSamples } from '../../../../contract/showcase/samples';
import { StatusTag } from '../../../kit/display/StatusTag';
import { count } from '../../../kit/format';
import { filtersOf } from '../../../kit/list/columns';
import { useList } from '../../../kit/list/use-list';
import { Browser } from '../parts/Browser';
import { detailAddress, SAMPLE_STATUSES, useSampleColumns } from '../parts/sample-columns';
import styles from './cards.module.css';
import { useText } from './text';

export default function CardPage(): ReactNode {
  const t = useText();
  const list = useList(listSamples);
  const { title, status } = useSampleColumns();
  return (
    <Browser title={t('cards')} list={list} filters={filtersOf([title, status])}>
      <ul className={styles.grid}>
        {list.rows.map((sample) => (
          <li key={sample.id}>
            <img className={styles.cover} src={sample.img} alt="" />
            <div className={styles.words}>
              <h3>
                <Link to={detailAddress(sample)}>{sample.title}</Link>
              </h3>
              <p>{sample.description}</p>
              <div className={styles.foot}>
                <StatusTag label={SAMPLE_STATUSES[sample.status]} />
                {t('views', { views: count(sample.pageViews) })}
              </div>
            </div>
          </li>
        ))}
      </ul>
    </Browser>
  );
}
