import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import type { Endpoint, InputOf, OutputOf } from '../../../contract/kernel/endpoint';
import { useApi } from '../api/hooks';
import { Loaded } from './Loaded';
import { Page } from './Page';

interface RecordPageProps<E extends Endpoint> {
  /** The endpoint that reads the record by its `id`. */
  endpoint: E;
  children(record: OutputOf<E>): ReactNode;
}

/** The page of the record that the route's `:id` names, with its loading and error states. */
export function RecordPage<E extends Endpoint>({ endpoint, children }: RecordPageProps<E>): ReactNode {
  const { id = '' } = useParams();
  const query = useApi(endpoint, { id } as InputOf<E>, { quiet: true });
  return (
    <Page>
      <Loaded query={query}>{children}</Loaded>
    </Page>
  );
}
