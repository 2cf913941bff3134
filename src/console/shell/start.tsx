import { guardUnsavedInput } from '../kit/unsaved';
import './global.css';
import { createRoot } from 'react-dom/client';
import { ApiError } from '../kit/api/reply';
import { logError } from '../kit/error-log';
import { App } from './App';
import { startRouter } from './router/guard';
import { type PageLoaders, registerPages } from './router/pages';
import { rememberTabs } from './router/tab-memory';
import { watchForUpdates } from './update/lifecycle';

function captureErrors(): void {
  // An event with no `error`, such as that of a ResizeObserver loop, is harmless.
  window.addEventListener('error', ({ error }) => error && logError(error));
  window.addEventListener('unhandledrejection', (event) => {
    // The API client has already shown and logged its own failures.
    if (event.reason instanceof ApiError) event.preventDefault();
    else logError(event.reason);
  });
}

export function startConsole(pages: PageLoaders): void {
  captureErrors();
  registerPages(pages, () => import('./Workspace'));
  rememberTabs();
  guardUnsavedInput();
  startRouter();
  watchForUpdates();
  // An error that a boundary catches is reported like any other, and so reaches the log.
  createRoot(document.getElementById('root') as HTMLElement, { onCaughtError: (error) => reportError(error) }).render(
    <App />,
  );
}
