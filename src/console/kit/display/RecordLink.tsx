import type { ReactNode } from 'react';
import { useCan } from '../Can';
import { BLANK } from '../format';
import { PageLink } from './PageLink';

const PAGES = {
  pile: '/charging/piles',
  order: '/charging/orders',
  tariff: '/charging/tariffs',
  owner: '/charging/owners',
  supply: '/operations/supplies',
};

export type RecordKind = keyof typeof PAGES;

interface RecordLinkProps {
  to: RecordKind;
  id: number | null;
  children: ReactNode;
}

/** A record's name, which leads to its page for those who may read it. */
export function RecordLink({ to, id, children }: RecordLinkProps): ReactNode {
  const mayRead = useCan()([`read:${to}`]);
  if (id === null) return BLANK;
  return mayRead ? <PageLink to={`${PAGES[to]}/${id}`}>{children}</PageLink> : children;
}
