import type { Given } from '../../../../contract/kernel/endpoint';
import type * as api from '../../../../contract/menus/icons';
import type { Page } from '../../../kernel/lists';
import { pageFrom } from '../../../kernel/lists';
import { ICON_NAMES } from './names';

export function listIcons(input: Given<typeof api.listIcons>): Page<string> {
  const sought = input.title?.toLowerCase() ?? '';
  return pageFrom(
    ICON_NAMES.filter((name) => name.includes(sought)),
    input,
  );
}
