import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { type Grants, type Guard, mayCall, passes } from '../../contract/kernel/access';
import type { Endpoint } from '../../contract/kernel/endpoint';
import { useSession } from './session';

/** A rule about roles and permissions, or an endpoint, which stands for whatever calling it takes. */
export type Need = Guard | Pick<Endpoint, 'access' | 'wholeScope'>;

/** Whether the account is limited to no department and no client. */
export function useSeesEverything(): boolean {
  return useSession(({ departmentIds, clientId }) => departmentIds === null && clientId === null);
}

/** `can(editPile)`, `can(['Admin'])`. This only shapes the page: the server makes its own check. */
export function useCan(): (need: Need) => boolean {
  const grants: Grants = useSession(useShallow(({ admin, roles, permissions }) => ({ admin, roles, permissions })));
  const seesEverything = useSeesEverything();
  return (need) =>
    'access' in need ? mayCall(grants, need.access) && (seesEverything || !need.wholeScope) : passes(grants, need);
}

/** Leaves its children out of the page unless the user meets the need. */
export function Can({ need, children }: { need: Need; children: ReactNode }): ReactNode {
  return useCan()(need) ? children : null;
}
