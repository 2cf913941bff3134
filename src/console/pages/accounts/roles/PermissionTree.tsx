import { Tree, type TreeDataNode } from 'antd';
import type { ReactNode } from 'react';
import { partsOf, SUBJECT_NAMES, VERB_NAMES } from '../../../../contract/accounts/permission-names';
import { PERMISSIONS, type Permission } from '../../../../contract/kernel/access';
import type { ControlProps } from '../../../kit/pickers/control';
import { useSay } from '../../../kit/text';
import styles from './roles.module.css';
import { useText } from './text';

interface Group {
  key: string;
  title: string;
  children: { key: Permission; title: string }[];
}

/** Every permission in words, by area, with the sensitive ones last. */
export function usePermissionGroups(): Group[] {
  const t = useText();
  const say = useSay();
  const areas = new Map<string, Group>();
  const sensitive: Group = { key: 'sensitive', title: t('sensitive'), children: [] };
  for (const key of PERMISSIONS) {
    const [action, subject] = partsOf(key);
    const title = say(SUBJECT_NAMES[subject]);
    if (action === 'manage') {
      sensitive.children.push({ key, title });
      continue;
    }
    const area = areas.get(subject) ?? { key: subject, title, children: [] };
    area.children.push({ key, title: say(VERB_NAMES[action]) });
    areas.set(subject, area);
  }
  return [...areas.values(), sensitive];
}

interface TickTreeProps {
  label: string;
  nodes: TreeDataNode[];
  ticked: string[];
  open: string[];
  onTick(keys: unknown[]): void;
}

/** A tree of tick boxes, in a frame that scrolls. */
export function TickTree({ label, nodes, ticked, open, onTick }: TickTreeProps): ReactNode {
  return (
    <div className={styles.tree}>
      <Tree
        aria-label={label}
        checkable
        selectable={false}
        treeData={nodes}
        defaultExpandedKeys={open}
        checkedKeys={ticked}
        onCheck={(keys) => onTick(keys as unknown[])}
      />
    </div>
  );
}

/** Whoever may change or delete something must be able to see it. */
function withReading(before: Permission[], ticked: unknown[]): Permission[] {
  return PERMISSIONS.filter((permission) => {
    const [action, subject] = partsOf(permission);
    const read = `read:${subject}` as Permission;
    if (before.includes(read) && !ticked.includes(read)) return false;
    const isImplied = action === 'read' && ticked.some((key) => String(key).endsWith(`:${subject}`));
    return isImplied || ticked.includes(permission);
  });
}

export function PermissionTree({ value, onChange }: ControlProps<Permission[]>): ReactNode {
  const t = useText();
  const groups = usePermissionGroups();
  return (
    <TickTree
      label={t('permissions')}
      nodes={groups}
      open={groups.map(({ key }) => key)}
      ticked={value ?? []}
      onTick={(keys) => onChange?.(withReading(value ?? [], keys))}
    />
  );
}
