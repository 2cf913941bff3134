import { Button, Card, Tree, type TreeDataNode } from 'antd';
import { type ReactNode, useState } from 'react';
import { roleNameIn } from '../../../contract/accounts/role-names';
import type { Language } from '../../../contract/kernel/text';
import { listMenuEntries, listRoleTree, restoreMenu } from '../../../contract/menus/menu-editing';
import { useApi } from '../../kit/api/hooks';
import { ConfirmDialog } from '../../kit/dialog/ConfirmDialog';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Loaded } from '../../kit/display/Loaded';
import { HeadCard } from '../../kit/display/Page';
import { Icon } from '../../kit/icons/Icon';
import { useLanguage } from '../../kit/text';
import { DefaultsDialog } from './DefaultsDialog';
import { MenuDialog } from './MenuDialog';
import { MenuTable } from './MenuTable';
import styles from './menus.module.css';
import { useText } from './text';

interface RoleNode {
  id: number;
  label: string;
  children?: RoleNode[];
}

function nodeOf({ id, label, children }: RoleNode, language: Language): TreeDataNode {
  return { key: id, title: roleNameIn(language, label), children: children?.map((child) => nodeOf(child, language)) };
}

export default function MenuPage(): ReactNode {
  const t = useText();
  const language = useLanguage();
  const dialog = useDialog();
  const [roleId, setRoleId] = useState(0);
  const roles = useApi(listRoleTree);
  const role = roles.data?.list[0]?.children?.find(({ id }) => id === roleId)?.role;
  const menu = useApi(listMenuEntries, { role }, { keepPrevious: true, quiet: true });

  const restoreAll = (
    <ConfirmDialog endpoint={restoreMenu} input={{ all: true }} okText={t('restore')} danger>
      {t('restoreAllAsk')}
    </ConfirmDialog>
  );
  const actions = (
    <>
      <Button type="primary" icon={<Icon name="add-line" />} onClick={() => dialog.show(<MenuDialog />)}>
        {t('add')}
      </Button>
      <Button onClick={() => dialog.show(<DefaultsDialog />)}>{t('defaults')}</Button>
      <Button onClick={() => dialog.show(restoreAll)}>{t('restoreAll')}</Button>
    </>
  );
  return (
    <div className={styles.page}>
      <Card title={t('roles')} size="small">
        <Loaded query={roles}>
          {({ list }) => (
            <Tree
              aria-label={t('roles')}
              blockNode
              defaultExpandAll
              treeData={list.map((node) => nodeOf(node, language))}
              selectedKeys={[role ? roleId : 0]}
              onSelect={([id = 0]) => setRoleId(Number(id))}
            />
          )}
        </Loaded>
      </Card>
      <HeadCard title={role ? t('menuOf', { role: roleNameIn(language, role) }) : t('menu')} actions={actions}>
        <Loaded query={menu}>{({ list }) => <MenuTable entries={list} show={dialog.show} />}</Loaded>
      </HeadCard>
      {dialog.element}
    </div>
  );
}
