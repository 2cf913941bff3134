import { useSortable } from '@dnd-kit/sortable';
import { CSS } from '@dnd-kit/utilities';
import { Dropdown } from 'antd';
import type { KeyboardEvent, ReactElement } from 'react';
import { Icon } from '../../kit/icons/Icon';
import { addressOf, navigate } from '../../kit/location';
import { titleOf } from '../../kit/routes';
import { isClosable, type Tab } from '../../kit/tabs/rules';
import { askToCloseTabs, moveTab } from '../../kit/tabs/store';
import { useLanguage } from '../../kit/text';
import { useTheme } from '../../kit/theme';
import { RouteIcon, RouteLabel } from '../menu/RouteLabel';
import { reloadView } from '../menu/tree';
import { actionsFor } from './actions';
import styles from './TabBar.module.css';
import { useText } from './text';

const MIDDLE_BUTTON = 1;
const ARROW_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function TabItem({ tab, tabs, isActive }: { tab: Tab; tabs: Tab[]; isActive: boolean }): ReactElement {
  const t = useText();
  const title = titleOf(tab.meta, useLanguage());
  const showIcon = useTheme((theme) => theme.showTabsIcon);
  const { setNodeRef, listeners, transform, transition, isDragging } = useSortable({ id: tab.key });
  const close = (): void => askToCloseTabs('one', tab.key);

  /** Arrows walk along the bar, Shift with them moves the tab, and Delete closes it. */
  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const step = event.altKey ? undefined : ARROW_STEPS[event.key];
    const buttons = event.currentTarget.closest('ul')?.querySelectorAll<HTMLElement>('[data-tab]');
    const at = tabs.indexOf(tab);
    if (event.key === 'Delete' && isClosable(tab)) {
      buttons?.[at - 1]?.focus();
      close();
    } else if (step) {
      event.preventDefault();
      if (event.shiftKey) moveTab(tab.key, tabs[at + step]?.key ?? tab.key);
      else buttons?.[at + step]?.focus();
    }
  }

  return (
    <Dropdown trigger={['contextMenu']} menu={actionsFor(tab, tabs)} autoFocus destroyOnHidden>
      <li
        ref={setNodeRef}
        className={styles.tab}
        style={{ transform: CSS.Translate.toString(transform && { ...transform, y: 0 }), transition }}
        data-active={isActive}
        data-dragging={isDragging}
      >
        <button
          type="button"
          className={styles.open}
          data-tab={tab.key}
          title={title}
          aria-current={isActive && 'page'}
          {...listeners}
          onClick={() => (isActive ? reloadView() : navigate(addressOf(tab.place)))}
          onAuxClick={({ button }) => button === MIDDLE_BUTTON && close()}
          onKeyDown={onKeyDown}
        >
          {showIcon && <RouteIcon meta={tab.meta} fallback={tab.parentIcon} />}
          <RouteLabel meta={tab.meta} />
          {tab.pinned && <Icon name="pushpin-fill" size={11} />}
        </button>
        {isClosable(tab) && (
          <button type="button" className={styles.close} aria-label={t('closeNamed', { title })} onClick={close}>
            <Icon name="close-line" />
          </button>
        )}
      </li>
    </Dropdown>
  );
}
