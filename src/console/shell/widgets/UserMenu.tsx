import { Dropdown, type MenuProps } from 'antd';
import type { ReactElement } from 'react';
import { LANGUAGES } from '../../../contract/kernel/text';
import { config } from '../../kit/config';
import { Icon } from '../../kit/icons/Icon';
import { loginAddress, navigate, usePlace } from '../../kit/location';
import { flattenRoutes, useRouteTree } from '../../kit/routes';
import { useSession } from '../../kit/session';
import { LANGUAGE_NAMES, setLanguage, useLanguage } from '../../kit/text';
import { useTheme } from '../../kit/theme';
import { unlessUnsaved } from '../../kit/unsaved';
import { openDialog } from '../dialogs/Dialogs';
import { logOut } from '../router/account';
import { useText } from './text';
import { useDisplayName } from './useDisplayName';
import styles from './Widgets.module.css';

type Item = NonNullable<MenuProps['items']>[number];

export const LANGUAGE_ITEMS: Item[] = LANGUAGES.map((language) => ({
  key: language,
  label: <span lang={language}>{LANGUAGE_NAMES[language]}</span>,
  onClick: () => setLanguage(language),
}));

const SEARCH_KEYS = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘ K' : 'Ctrl K';

function item(icon: string, label: string, onClick: () => unknown, extra?: string | number): Item {
  return { key: icon, icon: <Icon name={icon} />, label, onClick, extra };
}

/** The user menu also offers search, notices, theme and language, whose own buttons the default theme hides. */
export function UserMenu({ noticeCount }: { noticeCount: number }): ReactElement {
  const t = useText();
  const name = useDisplayName();
  const otherLanguage = useLanguage() === 'zh' ? 'en' : 'zh';
  const { id, avatar } = useSession();
  const hasBell = useTheme((theme) => theme.showNotice);
  const centre = flattenRoutes(useRouteTree() ?? []).find((route) => route.name === 'PersonalCenter');
  const isVisitor = id === null && config.loginInterception;

  const accountItems = [
    centre ? item('user-settings-line', t('personalCenter'), () => navigate(centre.path)) : null,
    item('lock-password-line', t('changePassword'), () => navigate('/changePassword')),
    item('notification-3-line', t('notices'), () => openDialog('notices'), noticeCount || undefined),
  ];
  const items: Item[] = [
    ...(isVisitor ? [] : accountItems),
    item('search-line', t('search'), () => openDialog('search'), SEARCH_KEYS),
    item('palette-line', t('theme'), () => openDialog('theme')),
    item('translate-2', LANGUAGE_NAMES[otherLanguage], () => setLanguage(otherLanguage)),
    { type: 'divider' },
    isVisitor
      ? item('login-box-line', t('signIn'), () => navigate(loginAddress(usePlace.getState())))
      : item('logout-box-r-line', t('logOut'), () => unlessUnsaved('all', logOut)),
  ];

  return (
    <Dropdown
      trigger={['click']}
      placement="bottomRight"
      menu={{ items, className: styles.userMenu }}
      autoFocus
      destroyOnHidden
    >
      <button
        type="button"
        className={`${styles.button} ${styles.user}`}
        aria-label={t('userMenu', { name })}
        aria-haspopup="menu"
      >
        <span className={styles.avatar} data-unread={noticeCount > 0 && !hasBell}>
          {avatar ? <img src={avatar} alt="" /> : <Icon name="user-3-fill" />}
        </span>
        <span className={styles.name}>{name}</span>
        <Icon name="arrow-down-s-line" size={13} />
      </button>
    </Dropdown>
  );
}
