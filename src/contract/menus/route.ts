import * as z from 'zod';
import type { Guard } from '../kernel/access';
import { endpoint } from '../kernel/endpoint';
import { ThemeDefaults } from './console-defaults';

export interface RouteMeta {
  /** In Chinese; `titleEn` is its English. */
  title?: string;
  titleEn?: string;
  /** A Remix Icon name, or with `isCustomSvg` one of the console's own pictures. */
  icon?: string;
  isCustomSvg?: boolean;
  hidden?: boolean;
  levelHidden?: boolean;
  noClosable?: boolean;
  badge?: string;
  dot?: boolean;
  guard?: Guard;
  activeMenu?: string;
  dynamicNewTab?: boolean;
  noKeepAlive?: boolean;
  tabHidden?: boolean;
  breadcrumbHidden?: boolean;
  /** Where an external link opens. */
  target?: '_blank' | '_self';
}

export interface RouteEntry {
  /** Absolute, relative to its parent's, or an external link. */
  path: string;
  /** Unique in the tree. */
  name: string;
  /** `Layout`, or a page's lasting name, such as `pages/piles/PileListPage`. Its last part is the page's file. */
  component?: string;
  redirect?: string;
  meta: RouteMeta;
  children?: RouteEntry[];
}

const RouteTree = z.array(z.looseObject({ path: z.string(), name: z.string() })) as unknown as z.ZodType<RouteEntry[]>;

export const listRoutes = endpoint({
  method: 'GET',
  path: '/router/getList',
  aliases: ['/router/index'],
  summary: "The caller's whole route tree",
  access: 'signedIn',
  returns: z.object({ list: RouteTree, theme: ThemeDefaults }),
  dependsOn: ['menuManagement', 'consoleDefaults', 'roleManagement', 'userManagement'],
});
