import { type ReactElement, useSyncExternalStore } from 'react';
import { useIsMobile } from '../../kit/appearance';
import { useTheme } from '../../kit/theme';
import { openDialog } from '../dialogs/Dialogs';

import { applyRandomTheme, clearStorageAndReload } from '../theme/actions';
import { useText } from './text';
import { WidgetButton } from './WidgetButton';
import styles from './Widgets.module.css';

const BACK_TO_TOP_FROM_PX = 400;

function onScroll(listener: () => void): () => void {
  window.addEventListener('scroll', listener, { passive: true });
  return () => window.removeEventListener('scroll', listener);
}

/** The theme panel at the window's right edge, and the way back to the top. */
export function FloatingButtons(): ReactElement {
  const t = useText();

  const isMobile = useIsMobile();
  const showPanel = useTheme((theme) => theme.showThemeSetting);
  const isFarDown = useSyncExternalStore(onScroll, () => window.scrollY > BACK_TO_TOP_FROM_PX);
  return (
    <>
      {showPanel && (
        <div className={`${styles.floating} ${styles.themePanel}`}>
          <WidgetButton icon="palette-line" label={t('theme')} onClick={() => openDialog('theme')} />
          <WidgetButton icon="shuffle-line" label={t('randomTheme')} onClick={() => applyRandomTheme(isMobile)} />
          <WidgetButton icon="brush-2-line" label={t('clearStorage')} onClick={clearStorageAndReload} />
        </div>
      )}
      {isFarDown && (
        <div className={`${styles.floating} ${styles.backToTop}`}>
          <WidgetButton
            icon="arrow-up-line"
            label={t('backToTop')}
            onClick={() => window.scrollTo({ top: 0, behavior: 'smooth' })}
          />
        </div>
      )}
    </>
  );
}
