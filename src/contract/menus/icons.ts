import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { numeric, text } from '../kernel/fields';
import { MAX_PAGE_SIZE, PageQuery, pageOf } from '../kernel/paging';

export const ICON_PAGE_SIZE = 72;

export const listIcons = endpoint({
  method: 'GET',
  path: '/remixIcon/getList',
  summary: 'The names of the icons, or of those that contain `title`',
  input: PageQuery.extend({
    pageSize: numeric(z.int().min(1).max(MAX_PAGE_SIZE)).default(ICON_PAGE_SIZE),
    title: text(100).optional(),
  }),
  returns: pageOf(z.string()),
});
