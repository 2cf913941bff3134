import type { Listeners } from '../../kernel/change';
import { swapInStock } from './take';

export const stockListeners: Listeners = { deviceSwapped: swapInStock };
