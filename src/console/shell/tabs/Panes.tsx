import { Activity, memo, type ReactElement, useEffect, useLayoutEffect, useMemo, useState } from 'react';
import { TabContext, type TabHandle } from '../../kit/tab';
import type { Tab } from '../../kit/tabs/rules';
import { changeTabMeta, closeTabs, useTabs } from '../../kit/tabs/store';
import { PageHost } from '../router/PageHost';

/** Functions that stay the same for as long as a page is mounted. */
interface Controls {
  handle: Omit<TabHandle, 'visible'>;
  isVisible(): boolean;
  announceClosed(): void;
}

function createControls(key: string, serial: number): Controls {
  const closeListeners = new Set<() => void>();
  const isMounted = (): boolean => useTabs.getState().panes.some((pane) => pane.serial === serial);
  const handle: Controls['handle'] = {
    key,
    setMeta: (meta) => isMounted() && changeTabMeta({ key }, meta),
    close: () => isMounted() && closeTabs('one', key),
    onClosed(listener) {
      closeListeners.add(listener);
      return () => void closeListeners.delete(listener);
    },
  };
  return {
    handle,
    isVisible: () => useTabs.getState().activeKey === key && isMounted(),
    announceClosed() {
      for (const listener of closeListeners) listener();
    },
  };
}

/** The window is the one scroll box, so each page's position is put back when it returns. */
function useOwnScroll(key: string, visible: boolean): void {
  const [position] = useState({ top: 0 });
  useLayoutEffect(() => {
    if (!visible) return;
    window.scrollTo({ top: position.top, behavior: 'instant' });
    // Read the position as the tab is left. Once the next page is drawn, the document may be too short to keep it.
    return useTabs.subscribe((now, before) => {
      if (before.activeKey === key && now.activeKey !== key) position.top = window.scrollY;
    });
  }, [key, visible, position]);
}

/** A hidden page has no refs, and antd's date pickers throw if they lose the focus then. So they lose it just before. */
function useBlurOnLeaving(key: string): void {
  useEffect(
    () =>
      useTabs.subscribe((now, before) => {
        const focused = document.activeElement;
        if (before.activeKey !== key || now.activeKey === key || !(focused instanceof HTMLElement)) return;
        if (focused.closest('.ant-picker, .ant-picker-dropdown')) focused.blur();
      }),
    [key],
  );
}

const Pane = memo(function Pane({
  tab,
  serial,
  visible,
}: {
  tab: Tab;
  serial: number;
  visible: boolean;
}): ReactElement {
  const [controls] = useState(() => createControls(tab.key, serial));
  const handle = useMemo(() => ({ ...controls.handle, visible }), [controls, visible]);
  useEffect(() => controls.announceClosed, [controls]);
  useOwnScroll(tab.key, visible);
  useBlurOnLeaving(tab.key);

  return (
    <Activity mode={visible ? 'visible' : 'hidden'}>
      <TabContext value={handle}>
        <div data-pane={tab.key}>
          <PageHost tab={tab} isVisible={controls.isVisible} />
        </div>
      </TabContext>
    </Activity>
  );
});

/**
 * Every cached page, in the order of mounting: moving an element would reload any iframe in it.
 * While `isPaused`, none is visible, so that an open dialog does not stand over the screen that covers them.
 */
export function Panes({ isPaused }: { isPaused: boolean }): ReactElement[] {
  const { tabs, panes, activeKey } = useTabs();
  return panes
    .toSorted((a, b) => a.serial - b.serial)
    .flatMap(({ key, serial }) => {
      const tab = tabs.find((candidate) => candidate.key === key);
      return tab ? [<Pane key={serial} tab={tab} serial={serial} visible={key === activeKey && !isPaused} />] : [];
    });
}
