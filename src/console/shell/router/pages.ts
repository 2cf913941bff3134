import type { ComponentType } from 'react';
import { create } from 'zustand';
import { loadChunk } from '../../kit/chunks';
import { logError } from '../../kit/error-log';
import { LAYOUT, NOT_FOUND_PAGE } from './constant-routes';

type Loader = () => Promise<{ default: ComponentType }>;

/** By file, as `import.meta.glob` gives them: `./pages/piles/PileListPage.tsx`. */
export type PageLoaders = Record<string, Loader>;

interface LoadedPage {
  Page?: ComponentType;
  error?: Error;
}

let loaders: PageLoaders = {};

/** By a route's `component`. */
export const useLoadedPages = create<Record<string, LoadedPage>>(() => ({}));

/** A page is found by its file name alone, so that it can change folder while stored menus keep its old `component`. */
export function pageNameOf(componentOrFile: string): string {
  return componentOrFile.replace(/^.*\/|\.tsx$/g, '');
}

export function registerPages(pages: PageLoaders, layout: Loader): void {
  const named = Object.entries(pages).map(([file, loader]) => [pageNameOf(file), loader]);
  loaders = { ...Object.fromEntries(named), [LAYOUT]: layout };
}

/**
 * Loads a page's code.
 * A failure is stored, to be shown in place of the page. A name with no file gets the 404 page.
 */
export async function loadPage(component: string): Promise<void> {
  if (useLoadedPages.getState()[component]?.Page) return;
  const loader = (loaders[pageNameOf(component)] ?? loaders[pageNameOf(NOT_FOUND_PAGE)]) as Loader;
  try {
    const { default: Page } = await loadChunk(loader);
    useLoadedPages.setState({ [component]: { Page } });
  } catch (error) {
    logError(error);
    useLoadedPages.setState({ [component]: { error: error as Error } });
  }
}
