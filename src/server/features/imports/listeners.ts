import type { Listeners } from '../../kernel/change';
import { dropRejectedRows } from './erasure';

export const importListeners: Listeners = { ownerErased: dropRejectedRows };
