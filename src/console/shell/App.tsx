import { type ReactElement, useEffect } from 'react';
import { useText as useEntranceText } from '../kit/entrance/text';
import { titleOf, useRouteTree } from '../kit/routes';
import { useSessionNumber } from '../kit/session';
import { useActiveTab } from '../kit/tabs/store';
import { useLanguage } from '../kit/text';
import { Failure, FailureBoundary, Unreachable } from './Failure';
import { Loading, LoadingMask } from './Loading';
import { LAYOUT } from './router/constant-routes';
import { type Screen, useScreen } from './router/guard';
import { PageHost } from './router/PageHost';
import { useLoadedPages } from './router/pages';
import { useText } from './text';
import { ThemeProvider } from './theme/ThemeProvider';

const isOutsideLayout = (): boolean => useScreen.getState().kind === 'bare';

function useDocumentTitle(screen: Screen): void {
  const language = useLanguage();
  const appTitle = useEntranceText()('appTitle');
  const activeMeta = useActiveTab()?.meta;
  const t = useText();
  const meta = screen.kind === 'bare' ? screen.page.meta : activeMeta;
  const pageTitle =
    screen.kind === 'starting' || screen.kind === 'unreachable' ? t('loading') : titleOf(meta ?? {}, language);
  useEffect(() => {
    document.title = pageTitle ? `${appTitle} - ${pageTitle}` : appTitle;
    document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
  }, [appTitle, pageTitle, language]);
}

export function App(): ReactElement {
  const screen = useScreen();
  const sessionNumber = useSessionNumber();
  const hasRoutes = useRouteTree((routes) => routes !== null);
  const { Page: Workspace, error } = useLoadedPages((pages) => pages[LAYOUT]) ?? {};
  const isWaiting = screen.kind === 'starting' || (screen.kind !== 'bare' && !Workspace);
  useDocumentTitle(screen);

  return (
    <ThemeProvider>
      <FailureBoundary key={sessionNumber}>
        {/* The workspace stays mounted behind the 403 and 404 pages, so that going back finds every tab as it was. */}
        {hasRoutes && Workspace && <Workspace />}
        {screen.kind === 'bare' && <PageHost key={screen.page.key} tab={screen.page} isVisible={isOutsideLayout} />}
        {screen.kind === 'unreachable' ? (
          <Unreachable />
        ) : (
          isWaiting && (error ? <Failure error={error} /> : <Loading />)
        )}
      </FailureBoundary>
      <LoadingMask />
    </ThemeProvider>
  );
}
