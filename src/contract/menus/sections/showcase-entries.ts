import type { RouteEntry, RouteMeta } from '../route';

type Titles = [zh: string, en: string];

/** 'test1/:id' is named 'ShowcaseTest1Id'. The prefix keeps clear of the product's own names. */
function nameOf(path: string): string {
  const words = path.match(/[a-z\d]+/gi) ?? [];
  return `Showcase${words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('')}`;
}

/** An entry that only leads somewhere. */
export function link(path: string, [title, titleEn]: Titles, meta: RouteMeta = {}): RouteEntry {
  return { path, name: nameOf(path), meta: { title, titleEn, ...meta } };
}

/** `file` ends in the name of a page's file under `src/console/pages/showcase`. */
export function page(path: string, file: string, titles: Titles, meta: RouteMeta = {}): RouteEntry {
  return { ...link(path, titles, meta), component: `showcase/${file}` };
}

export function section(path: string, titles: Titles, meta: RouteMeta, children: RouteEntry[]): RouteEntry {
  return { ...link(path, titles, meta), ...(path.startsWith('/') && { component: 'Layout' }), children };
}
