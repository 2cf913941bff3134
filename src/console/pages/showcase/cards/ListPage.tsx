import { Progress } from 'antd';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { listSamples } from '../../../../contract/showcase/samples';
import { day } from '../../../kit/format';
import { filtersOf } from '../../../kit/list/columns';
import { useList } from '../../../kit/list/use-list';
import { Browser } from '../parts/Browser';
import { detailAddress, useSampleColumns } from '../parts/sample-columns';
import styles from './cards.module.css';
import { useText } from './text';

export default function ListPage(): ReactNode {
  const t = useText();
  const list = useList(listSamples);
  const { title, author } = useSampleColumns();
  return (
    <Browser title={t('rows')} list={list} filters={filtersOf([title, author])}>
      <ul className={styles.rows}>
        {list.rows.map((sample) => (
          <li key={sample.id}>
            <img src={sample.img} alt="" />
            <div className={styles.words}>
              <h3>
                <Link to={detailAddress(sample)}>{sample.title}</Link>
              </h3>
              <p>{sample.description}</p>
            </div>
            <div className={styles.byline}>
              {sample.author}
              <p>{day(sample.datetime)}</p>
            </div>
            <div className={styles.progress}>
              <Progress aria-label={t('rows')} percent={sample.percentage} strokeColor="var(--ant-color-primary)" />
            </div>
          </li>
        ))}
      </ul>
    </Browser>
  );
}
