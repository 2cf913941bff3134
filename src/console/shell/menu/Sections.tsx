import type { ReactElement } from 'react';
import type { Theme } from '../../../contract/menus/theme';
import { RouteIcon, RouteLabel } from './RouteLabel';
import styles from './Sections.module.css';
import { useText } from './text';
import type { MenuModel } from './useMenu';

/** The first-level entries: as tabs in the nav bar, or down the column layout's rail in one of its styles. */
export function Sections({ menu, look }: { menu: MenuModel; look: 'tabs' | Theme['columnStyle'] }): ReactElement {
  const t = useText();
  return (
    <nav className={styles.sections} data-look={look} aria-label={t('sections')}>
      {menu.entries.map((entry) => (
        <button
          key={entry.name}
          type="button"
          aria-current={entry === menu.section}
          onClick={() => menu.chooseSection(entry)}
        >
          <RouteIcon meta={entry.meta} />
          <RouteLabel meta={entry.meta} />
        </button>
      ))}
    </nav>
  );
}
