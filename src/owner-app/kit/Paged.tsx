import { type ReactNode, useState } from 'react';
import { type Output, useRead } from './api';
import { t } from './device';
import { Loaded } from './layout';

const PAGE_SIZE = 20;

interface PagedProps<Name extends 'orders' | 'notices'> {
  call: Name;
  empty: string;
  pageNo?: number;
  children(item: Output<Name>['list'][number]): ReactNode;
}

/** A list that grows a page at a time. */
export function Paged<Name extends 'orders' | 'notices'>({ pageNo = 1, ...props }: PagedProps<Name>): ReactNode {
  const [hasNext, setHasNext] = useState(false);
  const query = useRead<'orders' | 'notices'>(props.call, { pageNo, pageSize: PAGE_SIZE });
  const more = (
    <button type="button" className="plain" onClick={() => setHasNext(true)}>
      {t('更早的', 'Earlier ones')}
    </button>
  );
  return (
    <Loaded query={query}>
      {({ list, total }) => (
        <>
          {!total && <p className="quiet">{props.empty}</p>}
          {list.map((item) => props.children(item))}
          {total > pageNo * PAGE_SIZE && (hasNext ? <Paged {...props} pageNo={pageNo + 1} /> : more)}
        </>
      )}
    </Loaded>
  );
}
