import { Button, Space, Table, type TableColumnsType, Tag } from 'antd';
import type { ReactNode } from 'react';
import { roleNameIn } from '../../../contract/accounts/role-names';
import { deleteMenuEntries, type MenuEntry, restoreMenu } from '../../../contract/menus/menu-editing';
import { useIsMobile } from '../../kit/appearance';
import { ConfirmDialog } from '../../kit/dialog/ConfirmDialog';
import { type Labels, StatusTag } from '../../kit/display/StatusTag';
import { Icon } from '../../kit/icons/Icon';
import { Picture } from '../../kit/icons/Picture';
import { titleOf } from '../../kit/routes';
import { useLanguage } from '../../kit/text';
import { ruleOf, usePermissionOptions } from './GuardInput';
import { MenuDialog } from './MenuDialog';
import styles from './menus.module.css';
import { useText } from './text';

const STATES: Labels<MenuEntry['state']> = {
  shipped: { zh: '默认', en: 'Default', tone: 'idle' },
  edited: { zh: '已修改', en: 'Edited', tone: 'warning' },
  custom: { zh: '自定义', en: 'Custom', tone: 'busy' },
  removed: { zh: '已移除', en: 'Removed', tone: 'bad' },
};

interface MenuTableProps {
  entries: MenuEntry[];
  show(dialog: ReactNode): void;
}

function Actions({ entry, show }: Pick<MenuTableProps, 'show'> & { entry: MenuEntry }): ReactNode {
  const t = useText();
  const { id, kind, state, isCustom, isEssential } = entry;
  const title = titleOf(entry.meta, useLanguage());
  const button = (label: string, dialog: ReactNode, danger = false): ReactNode => (
    <Button type="link" size="small" danger={danger} onClick={() => show(dialog)}>
      {label}
    </Button>
  );
  const restore = (
    <ConfirmDialog endpoint={restoreMenu} input={{ id }} okText={t('restore')}>
      {t('restoreOne', { title })}
    </ConfirmDialog>
  );
  const remove = (
    <ConfirmDialog endpoint={deleteMenuEntries} input={{ ids: [id] }} okText={t('remove')} danger>
      {t(isCustom ? 'removeCustom' : 'removeShipped', { title })}
    </ConfirmDialog>
  );
  const isPresent = isCustom || state !== 'removed';
  return (
    <>
      {isPresent && button(t('edit'), <MenuDialog entry={entry} />)}
      {isPresent && kind === 'group' && button(t('addChild'), <MenuDialog parentId={id} />)}
      {!isCustom && state !== 'shipped' && button(t('restore'), restore)}
      {isPresent && !isEssential && button(t('remove'), remove, true)}
    </>
  );
}

export function MenuTable({ entries, show }: MenuTableProps): ReactNode {
  const t = useText();
  const language = useLanguage();
  const permissions = new Map(usePermissionOptions().map(({ value, label }) => [value, label]));

  function renderName(_: unknown, { meta }: MenuEntry): ReactNode {
    const Drawing = meta.isCustomSvg ? Picture : Icon;
    return (
      <Space className={styles.name}>
        {meta.icon && <Drawing name={meta.icon} />}
        {titleOf(meta, language)}
        {meta.hidden && <Tag>{t('offMenu')}</Tag>}
      </Space>
    );
  }

  function renderGuard(_: unknown, { meta }: MenuEntry): ReactNode {
    const { mode, names } = ruleOf(meta.guard);
    const words = names.map((name) => permissions.get(name) ?? roleNameIn(language, name)).join(', ');
    return <div className={styles.wraps}>{mode === 'oneOf' ? words || t('everyone') : `${t(mode)}: ${words}`}</div>;
  }

  const columns: TableColumnsType<MenuEntry> = [
    { title: t('entry'), render: renderName },
    { title: t('path'), render: (_, { path }) => <div className={styles.wraps}>{path}</div> },
    { title: t('guard'), render: renderGuard },
    { title: t('order'), dataIndex: 'order', align: 'right' },
    { title: t('state'), render: (_, { state }) => <StatusTag label={STATES[state]} /> },
    {
      title: t('actions'),
      fixed: useIsMobile() ? false : 'end',
      render: (_, entry) => <Actions entry={entry} show={show} />,
    },
  ];
  return (
    <Table
      className={styles.table}
      rowKey="id"
      size="middle"
      columns={columns}
      dataSource={entries}
      pagination={false}
      scroll={{ x: 'max-content' }}
      expandable={{ defaultExpandedRowKeys: ['Root', 'Charging'], indentSize: 20 }}
    />
  );
}
