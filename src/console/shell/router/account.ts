import { getUserInfo, signOut } from '../../../contract/accounts/session';
import { ADMIN_ROLE, WHOLE_SCOPE_PERMISSIONS } from '../../../contract/kernel/access';
import { listRoutes, type RouteEntry } from '../../../contract/menus/route';
import { queryClient, refetchTopics } from '../../kit/api/cache';
import { call } from '../../kit/api/client';
import { config } from '../../kit/config';
import { useRouteTree } from '../../kit/routes';
import { endSession, resetSession, type Session, useSession, useSessionNumber } from '../../kit/session';
import { adoptThemeDefaults } from '../../kit/theme';
import { getToken } from '../../kit/token';
import { useText } from '../text';
import { buildRouteTree } from './convert';

export const ACCOUNT_TOPICS = [...(getUserInfo.dependsOn ?? []), ...(listRoutes.dependsOn ?? [])];

function isWellFormed(info: Partial<Session> | null): info is Partial<Session> {
  if (!info || typeof info !== 'object') return false;
  const texts = [info.username, info.avatar].every((value) => typeof (value ?? '') === 'string');
  return texts && [info.roles, info.permissions].every((value) => Array.isArray(value ?? []));
}

async function fetchSession(): Promise<Session> {
  const guest = useSession.getInitialState();
  if (!config.loginInterception) return { ...guest, username: 'admin', roles: [ADMIN_ROLE], admin: true };
  if (!getToken()) return guest;
  const info = await call(getUserInfo, undefined, { background: true });
  if (!isWellFormed(info)) throw new Error(useText.now('badUserInfo'));
  const present = Object.entries(info).filter(([, value]) => value !== null);
  const session: Session = { ...guest, ...Object.fromEntries(present), admin: false };
  const isOfUse = (name: string): boolean => session.departmentIds === null || !WHOLE_SCOPE_PERMISSIONS.includes(name);
  return { ...session, permissions: session.permissions.filter(isOfUse) };
}

async function fetchRoutes(): Promise<RouteEntry[]> {
  if (config.authentication !== 'all' || !config.loginInterception || !getToken()) {
    return (await import('../../../contract/menus/catalogue')).routeCatalogue;
  }
  const { list, theme } = (await call(listRoutes, undefined, { background: true })) ?? {};
  if (!Array.isArray(list)) throw new Error(useText.now('badRoutes'));
  adoptThemeDefaults(theme);
  return list;
}

const rightsOf = ({ roles, permissions, departmentIds, clientId, firmId, duty }: Session): string =>
  JSON.stringify([roles, permissions, departmentIds, clientId, firmId, duty]);

let lastLoaded = '';

/** Loads who this is and their routes, or does so again after a change. */
export async function loadAccount(): Promise<void> {
  const sessionNumber = useSessionNumber.getState();
  const [session, list] = await Promise.all([fetchSession(), fetchRoutes()]);
  if (sessionNumber !== useSessionNumber.getState()) return;

  const isLoaded = useRouteTree.getState() !== null;
  // Another browser tab has signed in as someone else.
  if (isLoaded && session.id !== useSession.getState().id) resetSession();
  else if (isLoaded && lastLoaded === JSON.stringify([session, list])) return;
  lastLoaded = JSON.stringify([session, list]);

  const isVisitor = config.loginInterception && !getToken();
  const before = useSession.getState();
  useSession.setState(session, true);
  // What is on screen was fetched under the old rights.
  if (isLoaded && rightsOf(before) !== rightsOf(session)) {
    queryClient.removeQueries({ type: 'inactive' });
    refetchTopics();
  }
  useRouteTree.setState(buildRouteTree(list, config.rolesControl && !isVisitor ? session : null), true);
}

/** Reloads the account and ignores a failure. If the sign-in has ended, the API client goes to the login page. */
export async function refreshAccount(): Promise<void> {
  await loadAccount().catch(() => undefined);
}

/** Even when the server cannot be reached, this browser forgets the account. */
export async function logOut(): Promise<void> {
  if (getToken()) await call(signOut, undefined, { background: true, mask: true }).catch(() => undefined);
  endSession();
}
