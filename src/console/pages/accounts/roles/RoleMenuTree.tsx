import { Form, type TreeDataNode } from 'antd';
import type { ReactNode } from 'react';
import { type Grants, passes } from '../../../../contract/kernel/access';
import { listMenuEntries, type MenuEntry } from '../../../../contract/menus/menu-editing';
import { useApi } from '../../../kit/api/hooks';
import { Loaded } from '../../../kit/display/Loaded';
import type { ControlProps } from '../../../kit/pickers/control';
import { titleOf } from '../../../kit/routes';
import { useLanguage } from '../../../kit/text';
import { TickTree } from './PermissionTree';
import { useText } from './text';

interface MenuNode extends TreeDataNode {
  key: string;
  /** Left out of the role's menu, by its own name or by a group's. */
  isOff: boolean;
  children: MenuNode[];
}

const allOf = (nodes: MenuNode[]): MenuNode[] => nodes.flatMap((node) => [node, ...allOf(node.children)]);

/** Ticks a role's pages. Its value is the pages left unticked, so that a page added later appears by itself. */
export function RoleMenuTree({ value, onChange }: ControlProps<string[]>): ReactNode {
  const t = useText();
  const language = useLanguage();
  const query = useApi(listMenuEntries, {});
  const grants: Grants = { roles: [Form.useWatch('role')], permissions: Form.useWatch('btnRolesCheckedList') ?? [] };
  const hidden = value ?? [];

  function nodesOf(entries: MenuEntry[], above = { isBarred: false, isOff: false }): MenuNode[] {
    return entries
      .filter(({ id, state, meta }) => state !== 'removed' && !meta.hidden && id !== 'PersonalCenter')
      .map(({ id, kind, meta, children: inside = [] }) => {
        const isBarred = above.isBarred || !(meta.guard ? passes(grants, meta.guard) : true);
        const isOff = above.isOff || hidden.includes(id);
        const children = nodesOf(inside, { isBarred, isOff });
        const disabled = kind === 'group' ? children.every((child) => child.disabled) : isBarred;
        return { key: id, title: titleOf(meta, language), disabled, isOff, children };
      });
  }

  function render({ list }: { list: MenuEntry[] }): ReactNode {
    const nodes = nodesOf(list);
    const offered = allOf(nodes).filter(({ disabled }) => !disabled);
    const pages = offered.filter(({ children }) => !children.length);
    const notOffered = hidden.filter((name) => !offered.some(({ key }) => key === name));
    return (
      <TickTree
        label={t('menu')}
        nodes={nodes}
        open={['Root', 'Charging']}
        ticked={pages.filter(({ isOff }) => !isOff).map(({ key }) => key)}
        onTick={(keys) =>
          onChange?.([...notOffered, ...pages.map(({ key }) => key).filter((key) => !keys.includes(key))])
        }
      />
    );
  }
  return <Loaded query={query}>{render}</Loaded>;
}
