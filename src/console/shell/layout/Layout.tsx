import { Alert } from 'antd';
import { type ReactElement, type RefObject, useLayoutEffect, useRef } from 'react';
import { useText as useEntranceText } from '../../kit/entrance/text';
import { useTheme } from '../../kit/theme';
import { Dialogs } from '../dialogs/Dialogs';
import { DiscardQuestion } from '../dialogs/DiscardQuestion';
import { useLiveIsDown } from '../live';
import { useMenu } from '../menu/useMenu';
import { Panes } from '../tabs/Panes';
import { TabBar } from '../tabs/TabBar';
import { useText as useShellText } from '../text';
import { FloatingButtons } from '../widgets/FloatingButtons';
import { Header, NavBar } from './Bars';
import styles from './Layout.module.css';
import { SideBar } from './SideBar';
import { useText } from './text';
import { useFrame } from './useFrame';
import { Watermark } from './Watermark';

/** Tells pages, through `--shell-top`, how much of the window the fixed bars cover. */
function usePublishedHeight(isFixed: boolean): RefObject<HTMLElement | null> {
  const bars = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const { style } = document.documentElement;
    const observer = new ResizeObserver(() => style.setProperty('--shell-top', `${bars.current?.offsetHeight}px`));
    if (isFixed && bars.current) observer.observe(bars.current);
    return () => {
      observer.disconnect();
      style.removeProperty('--shell-top');
    };
  }, [isFixed]);
  return bars;
}

/** All six layouts are this one tree, so that changing layout or window size mounts no page again. */
export function Layout({ isShown, isPaused }: { isShown: boolean; isPaused: boolean }): ReactElement {
  const t = useText();
  const shellText = useShellText();
  const appTitle = useEntranceText()('appTitle');
  const theme = useTheme();
  const frame = useFrame();
  const menu = useMenu();
  const liveIsDown = useLiveIsDown();
  const isFixed = theme.fixedHeader || frame.layout === 'common';
  const bars = usePublishedHeight(isFixed);
  const main = useRef<HTMLElement>(null);
  const hasHeader = frame.layout === 'common' || frame.layout === 'horizontal';
  const isCovered = frame.isMobile && !frame.isFolded;

  return (
    <div
      className={styles.layout}
      hidden={!isShown}
      data-layout={frame.layout}
      data-device={frame.isMobile ? 'mobile' : 'desktop'}
      data-folded={frame.isFolded}
      data-column={theme.columnStyle}
    >
      <button type="button" className={styles.skip} onClick={() => main.current?.focus()}>
        {t('skip')}
      </button>
      {frame.layout !== 'horizontal' && <SideBar frame={frame} menu={menu} />}
      <header ref={bars} className={styles.bars} data-fixed={isFixed} inert={isCovered}>
        {hasHeader ? <Header frame={frame} menu={menu} /> : <NavBar frame={frame} menu={menu} />}
        <div className={styles.beside}>
          {theme.showTabs && <TabBar />}
          {liveIsDown && <Alert type="warning" banner title={shellText('liveDown')} />}
        </div>
      </header>
      <div className={`${styles.beside} ${styles.body}`} inert={isCovered}>
        <main ref={main} className={styles.main} tabIndex={-1}>
          <Panes isPaused={isPaused} />
        </main>
        <footer className={styles.footer}>
          Copyright © {new Date().getFullYear()} {appTitle}
        </footer>
      </div>
      <FloatingButtons />
      <Watermark />
      <Dialogs />
      <DiscardQuestion />
    </div>
  );
}
