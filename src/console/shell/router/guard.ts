import { create } from 'zustand';
import type { RouteEntry } from '../../../contract/menus/route';
import { ApiError } from '../../kit/api/reply';
import { isChunkFailure, loadChunk } from '../../kit/chunks';
import { config } from '../../kit/config';
import { logError } from '../../kit/error-log';
import { showError } from '../../kit/feedback';
import { loginAddress, navigate, type Place, parsePlace, usePlace, watchAddress } from '../../kit/location';
import { useRouteTree } from '../../kit/routes';
import { endSession, onSessionReset, useSession, useSessionNumber } from '../../kit/session';
import type { Tab } from '../../kit/tabs/rules';
import { useTabs, visitTab } from '../../kit/tabs/store';
import { getToken } from '../../kit/token';
import { CATCH_ALL, LAYOUT, OPEN_ROUTES } from './constant-routes';
import { isInLayout, matchPlace, tabFor } from './match';
import { loadPage, useLoadedPages } from './pages';
import { withProgress } from './progress';
import { fitTabsTo } from './tab-memory';

/** What fills the window: nothing yet, the wait for the server, the layout, a page outside it, or the wait for a role. */
export type Screen = { kind: 'starting' | 'unreachable' | 'layout' | 'unapproved' } | { kind: 'bare'; page: Tab };

export const useScreen = create<Screen>(() => ({ kind: 'starting' }));

/** A limit is needed because an edited menu can redirect in a circle. */
const MAX_REDIRECTS = 10;
const RETRY_MS = 2000;

let settingUp: number | undefined;

/** Loads the account and its routes. Storing the routes runs `guard` again, which then shows the page. */
async function setUp(): Promise<void> {
  const sessionNumber = useSessionNumber.getState();
  if (settingUp === sessionNumber) return;
  settingUp = sessionNumber;
  // Leaving the page aborts its requests. That failure must not sign the person out.
  let isLeaving = false;
  const noteLeaving = (): void => {
    isLeaving = true;
  };
  window.addEventListener('beforeunload', noteLeaving);
  try {
    void loadPage(LAYOUT);
    await (await loadChunk(() => import('./account'))).loadAccount();
  } catch (error) {
    if (isLeaving || sessionNumber !== useSessionNumber.getState()) return;
    if ((error instanceof ApiError && error.isPassing) || isChunkFailure(error as Error)) {
      useScreen.setState({ kind: 'unreachable' }, true);
      // A browser never fetches a failed module again, so then only a reload helps.
      if (error instanceof ApiError) setTimeout(retry, RETRY_MS);
      return;
    }
    showError((error as Error).message);
    if (getToken()) endSession();
    logError(error);
  } finally {
    window.removeEventListener('beforeunload', noteLeaving);
  }
}

function retry(): void {
  settingUp = undefined;
  guard();
}

function show(routes: RouteEntry[], asked: Place): void {
  const match = matchPlace(routes, asked);
  if (!match || match.route.redirect) {
    navigate(destination(routes, asked), { replace: true });
    return;
  }
  const tab = tabFor(match, asked);
  const isNewPage = tab.key !== useTabs.getState().activeKey || !useLoadedPages.getState()[tab.component];
  if (isNewPage) void withProgress(loadPage(tab.component));
  if (isInLayout(match)) {
    visitTab(tab);
    useScreen.setState({ kind: 'layout' }, true);
  } else {
    useTabs.setState({ activeKey: '' });
    useScreen.setState({ kind: 'bare', page: tab }, true);
  }
}

/** Where a place's redirects end. */
function destination(routes: RouteEntry[], asked: Place): string {
  let match = matchPlace(routes, asked);
  // The remembered page may have belonged to the previous account.
  if (match?.route.path === CATCH_ALL.path && asked.state === 'signedIn') return '/';
  for (let hops = 0; match?.route.redirect && hops < MAX_REDIRECTS; hops++) {
    const { redirect } = match.route;
    match = matchPlace(routes, parsePlace(redirect));
    if (match && !match.route.redirect) return redirect;
  }
  return '/404';
}

function guard(): void {
  const place = usePlace.getState();
  const routes = useRouteTree.getState();
  const { id, roles } = useSession.getState();
  const isOpen = OPEN_ROUTES.some(({ path }) => path === place.pathname);
  const isAdmitted = Boolean(getToken()) || !config.loginInterception;

  if (!isAdmitted && id !== null) endSession();
  else if (!isAdmitted && isOpen) show(OPEN_ROUTES, place);
  else if (!isAdmitted && !config.supportVisit) navigate(loginAddress(place), { replace: true });
  else if (!routes) void withProgress(setUp());
  else if (place.pathname === '/login') navigate('/', { replace: true });
  else if (id !== null && !roles.length) useScreen.setState({ kind: 'unapproved' }, true);
  else show(routes, place);
}

/** Decides what each address shows, now and whenever the address or the routes change. */
export function startRouter(): void {
  onSessionReset(() => useScreen.setState({ kind: 'starting' }, true));
  usePlace.subscribe(guard);
  useRouteTree.subscribe((routes) => {
    if (!routes) return;
    fitTabsTo(routes);
    guard();
  });
  watchAddress();
}
