import { Menu, type MenuProps } from 'antd';
import { type ReactElement, useMemo, useState } from 'react';
import type { Language } from '../../../contract/kernel/text';
import type { RouteEntry } from '../../../contract/menus/route';
import { config } from '../../kit/config';
import { flattenRoutes, titleOf, useRouteTree } from '../../kit/routes';
import { useLanguage } from '../../kit/text';
import styles from './Menu.module.css';
import { RouteIcon, RouteLabel } from './RouteLabel';
import { useText } from './text';
import { leavesOf, openEntry } from './tree';
import { useHighlightInView } from './useHighlightInView';

/** A submenu that pops out scrolls once it has more children than this. */
const MAX_UNSCROLLED_CHILDREN = 18;

interface RouteMenuProps {
  entries: RouteEntry[];
  trail: RouteEntry[];
  /** `rail` shows icons only, and `bar` runs across. Their submenus pop out. */
  shape: 'tree' | 'rail' | 'bar';
  isDark: boolean;
  onOpen?: () => void;
}

function itemsOf(entries: RouteEntry[], language: Language, isTop: boolean): NonNullable<MenuProps['items']> {
  return entries.map(({ name, meta, children }) => ({
    key: name,
    icon: meta.icon || isTop ? <RouteIcon meta={meta} /> : undefined,
    label: <RouteLabel meta={meta} />,
    ...(children
      ? {
          children: itemsOf(children, language, false),
          popupClassName: children.length > MAX_UNSCROLLED_CHILDREN ? styles.scrolling : undefined,
        }
      : { title: titleOf(meta, language) }),
  }));
}

/** Which submenus of a tree are open: those open by default, those the person opened, and the highlighted entry's. */
function useOpenKeys(entries: RouteEntry[], trail: RouteEntry[]): [string[], (keys: string[]) => void] {
  const highlightedKeys = trail.filter(({ children }) => children).map(({ name }) => name);
  const [openKeys, setOpenKeys] = useState(() => {
    // From the whole tree, since `entries` may be only one of its sections.
    const byDefault = flattenRoutes(useRouteTree.getState() ?? []).filter(({ path }) =>
      config.defaultOpenMenus.includes(path),
    );
    return byDefault.map(({ name }) => name);
  });
  const [revealed, setRevealed] = useState<string>();
  if (revealed !== (trail.at(-1)?.name ?? '')) {
    setRevealed(trail.at(-1)?.name ?? '');
    setOpenKeys(config.uniqueOpened ? highlightedKeys : [...new Set([...openKeys, ...highlightedKeys])]);
  }

  function change(keys: string[]): void {
    const opened = config.uniqueOpened && keys.find((key) => !openKeys.includes(key));
    const leadsToOpened = (entry: RouteEntry): boolean => flattenRoutes([entry]).some(({ name }) => name === opened);
    setOpenKeys(
      opened
        ? flattenRoutes(entries)
            .filter(leadsToOpened)
            .map(({ name }) => name)
        : keys,
    );
  }
  return [openKeys, change];
}

export function RouteMenu({ entries, trail, shape, isDark, onOpen }: RouteMenuProps): ReactElement {
  const t = useText();
  const language = useLanguage();
  const items = useMemo(() => itemsOf(entries, language, true), [entries, language]);
  const [openKeys, onOpenChange] = useOpenKeys(entries, trail);
  const box = useHighlightInView(shape === 'tree' ? trail.at(-1)?.name : undefined);
  const byShape: Record<typeof shape, MenuProps> = {
    tree: { mode: 'inline', inlineIndent: 16, openKeys, onOpenChange },
    rail: { mode: 'inline', inlineCollapsed: true },
    bar: { mode: 'horizontal' },
  };

  function open({ key }: { key: string }): void {
    const entry = leavesOf(entries).find(({ name }) => name === key);
    if (entry) openEntry(entry);
    onOpen?.();
  }

  return (
    <nav ref={box} className={styles[shape]} aria-label={t('menu')}>
      <Menu
        key={shape}
        {...byShape[shape]}
        theme={isDark ? 'dark' : 'light'}
        items={items}
        selectedKeys={trail.slice(-1).map(({ name }) => name)}
        onClick={open}
      />
    </nav>
  );
}
