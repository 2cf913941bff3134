import { Empty, Input, Pagination } from 'antd';
import { type ReactNode, useState } from 'react';
import { ICON_PAGE_SIZE, listIcons } from '../../../../contract/menus/icons';
import { useApi } from '../../../kit/api/hooks';
import { useIsMobile } from '../../../kit/appearance';
import { Loaded } from '../../../kit/display/Loaded';
import { count } from '../../../kit/format';
import { Icon } from '../../../kit/icons/Icon';
import { copy } from '../parts/copy';
import { Specimen } from '../parts/Specimen';
import styles from './icons.module.css';
import { useText } from './text';

export default function RemixIconPage(): ReactNode {
  const t = useText();
  const isMobile = useIsMobile();
  const [{ title, pageNo }, setSearch] = useState({ title: '', pageNo: 1 });
  const query = useApi(listIcons, { title, pageNo }, { keepPrevious: true, quiet: true });
  return (
    <Specimen title={t('library')} hint={t('libraryHint')}>
      <Input
        allowClear
        aria-label={t('search')}
        placeholder="battery, car, plug…"
        prefix={<Icon name="search-line" />}
        maxLength={100}
        style={{ maxWidth: 320 }}
        value={title}
        onChange={({ target }) => setSearch({ title: target.value, pageNo: 1 })}
      />
      <Loaded query={query}>
        {({ list, total }) => (
          <>
            {!total && <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('none')} />}
            <div className={styles.grid}>
              {list.map((name) => (
                <button key={name} type="button" title={name} onClick={() => copy(name)}>
                  <Icon name={name} size={24} />
                  <small>{name}</small>
                </button>
              ))}
            </div>
            <Pagination
              align="end"
              simple={isMobile && { readOnly: true }}
              showSizeChanger={false}
              current={pageNo}
              pageSize={ICON_PAGE_SIZE}
              total={total}
              showTotal={() => t('total', { total: count(total) })}
              onChange={(page) => setSearch({ title, pageNo: page })}
            />
          </>
        )}
      </Loaded>
    </Specimen>
  );
}
