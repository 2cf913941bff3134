import './shell/no-eval';
import type { ComponentType } from 'react';
import LoginPage from './pages/accounts/login/LoginPage';
import { startConsole } from './shell/start';

startConsole({
  ...import.meta.glob<{ default: ComponentType }>(['./pages/**/*Page.tsx', '!./pages/accounts/login/LoginPage.tsx']),
  // Not lazy: its form controls are needed everywhere, and one file loads sooner and compresses better than many.
  './pages/accounts/login/LoginPage.tsx': async () => ({ default: LoginPage }),
});
