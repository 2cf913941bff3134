import { Empty, Pagination } from 'antd';
import type { ReactNode } from 'react';
import type { ListEndpoint } from '../../../kit/api/list-endpoint';
import { useIsMobile } from '../../../kit/appearance';
import { Loaded } from '../../../kit/display/Loaded';
import type { Filter } from '../../../kit/list/columns';
import { FilterBar } from '../../../kit/list/FilterBar';
import type { List } from '../../../kit/list/use-list';
import { Specimen } from './Specimen';
import { useText } from './text';

interface BrowserProps<E extends ListEndpoint> {
  title: string;
  list: List<E>;
  filters: Filter[];
  /** The rows of this page, in any layout. */
  children: ReactNode;
}

/** A list that is not a table: the same filters and paging in the URL, around cards or rows. */
export function Browser<E extends ListEndpoint>({ title, list, filters, children }: BrowserProps<E>): ReactNode {
  const t = useText();
  const isMobile = useIsMobile();
  const whyEmpty = t(Object.keys(list.filters).length ? 'noMatch' : 'noSamples');
  return (
    <Specimen title={title}>
      <FilterBar list={list} filters={filters} />
      <Loaded query={list.query}>
        {() => (list.total ? children : <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={whyEmpty} />)}
      </Loaded>
      <Pagination
        align="end"
        current={list.pageNo}
        pageSize={list.pageSize}
        total={list.total}
        simple={isMobile && { readOnly: true }}
        showSizeChanger={!isMobile}
        showTotal={(total) => t('total', { total })}
        onChange={(pageNo, pageSize) =>
          list.change(pageSize === list.pageSize ? { pageNo: String(pageNo) } : { pageSize: String(pageSize) })
        }
      />
    </Specimen>
  );
}
