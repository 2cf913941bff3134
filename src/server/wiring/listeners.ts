import { menuListeners } from '../features/menus/listeners';
import type { Listeners } from '../kernel/change';

/** In the features' order, which is the order in which they hear of an event. */
export const LISTENERS: Listeners[] = [menuListeners];
