import type { Guard } from '../kernel/access';

export const ADMIN_ONLY: Guard = ['Admin'];
export const NOT_EDITOR: Guard = { role: ['Editor'], mode: 'except' };
export const ADMIN_OR_EDITOR: Guard = { role: ['Admin', 'Editor'], mode: 'oneOf' };
