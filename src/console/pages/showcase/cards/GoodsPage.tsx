import { Flex, Tag } from 'antd';
import type { ReactNode } from 'react';
import { type Goods, listGoods } from '../../../../contract/showcase/goods';
import { quantity } from '../../../kit/format';
import { Icon } from '../../../kit/icons/Icon';
import { Picture } from '../../../kit/icons/Picture';
import { useList } from '../../../kit/list/use-list';
import { Browser } from '../parts/Browser';
import styles from './cards.module.css';
import { useText } from './text';

const price = quantity(1, 2);

function Cover({ goods: { image, svg, icon = '' } }: { goods: Goods }): ReactNode {
  if (image) return <img className={styles.cover} src={image} alt="" />;
  return <div className={styles.cover}>{svg ? <Picture name={svg} /> : <Icon name={icon} />}</div>;
}

export default function GoodsPage(): ReactNode {
  const t = useText();
  const list = useList(listGoods);
  return (
    <Browser title={t('market')} list={list} filters={[{ name: 'title', title: t('goodsName') }]}>
      <ul className={styles.grid}>
        {list.rows.map((goods) => (
          <li key={goods.id}>
            <Cover goods={goods} />
            <div className={styles.words}>
              <h3>
                <a href={goods.url}>{goods.title}</a>
              </h3>
              <p>{goods.description}</p>
              <Flex wrap gap="small">
                {goods.label.map((label) => (
                  <Tag key={label}>{label}</Tag>
                ))}
              </Flex>
              <div className={styles.foot}>
                <strong>¥{price(goods.price)}</strong>
                {goods.company}
              </div>
            </div>
          </li>
        ))}
      </ul>
    </Browser>
  );
}
