import { useCallback, useEffect, useState } from 'react';
import type { Theme } from '../../../contract/menus/theme';
import { useIsMobile } from '../../kit/appearance';
import { usePlace } from '../../kit/location';
import { readStored, writeStored } from '../../kit/storage';
import { useTheme } from '../../kit/theme';
import { type MenuTone, menuToneOf, takesPicture } from '../theme/palette';

/** The layout as it applies to this window. */
export interface Frame {
  layout: Theme['layout'];
  isMobile: boolean;
  isFolded: boolean;
  setFolded(folded: boolean): void;
  /** The colour of the surface that carries the logo. */
  tone: MenuTone;
  hasPicture: boolean;
}

/**
 * A narrow window always gets the vertical layout with its menu in a drawer.
 * The person's stored choices do not change.
 */
export function useFrame(): Frame {
  const theme = useTheme();
  const isMobile = useIsMobile();
  const [isCollapsed, setCollapsed] = useState(() => readStored('collapse') === true);
  const [isDrawerOpen, setDrawerOpen] = useState(false);
  if (isDrawerOpen && !isMobile) setDrawerOpen(false);
  useEffect(() => usePlace.subscribe(() => setDrawerOpen(false)), []);

  const setFolded = useCallback(
    (folded: boolean) => {
      if (isMobile) return setDrawerOpen(!folded);
      setCollapsed(folded);
      writeStored('collapse', folded);
    },
    [isMobile],
  );

  const layout = isMobile ? 'vertical' : theme.layout;
  return {
    layout,
    isMobile,
    isFolded: isMobile ? !isDrawerOpen : isCollapsed || layout === 'float',
    setFolded,
    tone: menuToneOf(theme.themeName),
    hasPicture: theme.background !== 'none' && takesPicture(layout),
  };
}
