import type { MenuProps } from 'antd';
import { Icon } from '../../kit/icons/Icon';
import { CLOSE_SCOPES, type CloseScope, closedBy, type Tab } from '../../kit/tabs/rules';
import { askToCloseTabs, togglePin } from '../../kit/tabs/store';
import { reloadView } from '../menu/tree';
import { useText } from './text';

const CLOSE_ICONS: Record<CloseScope, string> = {
  one: 'close-line',
  others: 'close-circle-line',
  left: 'contract-left-line',
  right: 'contract-right-line',
  all: 'checkbox-indeterminate-line',
};

/** What the bar's menu and the right-click menu offer for one tab. */
export function actionsFor(tab: Tab, tabs: Tab[]): MenuProps {
  const t = useText.now;
  return {
    items: [
      { key: 'reload', label: t('reload'), icon: <Icon name="refresh-line" />, onClick: () => reloadView(tab.key) },
      {
        key: 'pin',
        label: t(tab.pinned ? 'unpin' : 'pin'),
        icon: <Icon name={tab.pinned ? 'unpin-line' : 'pushpin-line'} />,
        disabled: tab.meta.noClosable || tab.meta.tabHidden,
        onClick: () => togglePin(tab.key),
      },
      { type: 'divider' },
      ...CLOSE_SCOPES.map((scope) => ({
        key: scope,
        label: t(scope),
        icon: <Icon name={CLOSE_ICONS[scope]} />,
        disabled: !closedBy(tabs, scope, tab.key).length,
        onClick: () => askToCloseTabs(scope, tab.key),
      })),
    ],
  };
}
