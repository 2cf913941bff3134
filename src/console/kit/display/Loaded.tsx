import type { UseQueryResult } from '@tanstack/react-query';
import { Alert, Button, Card, Skeleton } from 'antd';
import type { ReactNode } from 'react';
import { ApiError } from '../api/reply';
import { useText } from './text';

export function LoadFailure({ error, retry }: { error: Error; retry(): void }): ReactNode {
  const t = useText();
  const action = <Button onClick={() => retry()}>{t('retry')}</Button>;
  return <Alert type="error" showIcon title={t('failed')} description={error.message} action={action} />;
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data, Error>;
  children(data: Data): ReactNode;
}

/**
 * Gives a query its loading and error states. A failed refetch leaves the page, and any typing in it, in place,
 * unless the record is gone or may no longer be seen.
 */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  const t = useText();
  const isGone = query.error instanceof ApiError && [403, 404].includes(query.error.status);
  return (
    <>
      {query.error && <LoadFailure error={query.error} retry={query.refetch} />}
      {query.data !== undefined && !isGone && children(query.data)}
      {query.isPending && (
        <Card role="status" aria-label={t('loading')}>
          <Skeleton active />
        </Card>
      )}
    </>
  );
}
