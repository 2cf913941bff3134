import { Button, Drawer, Select, Switch } from 'antd';
import type { CSSProperties, ReactElement, ReactNode } from 'react';
import { THEME_CHOICES, type Theme, type ThemeChoice, type ThemeSwitch } from '../../../contract/menus/theme';
import { useIsMobile } from '../../kit/appearance';
import { restoreDefaultTheme, saveTheme, useTheme } from '../../kit/theme';
import { useText } from '../../kit/theme-text';
import { applyRandomTheme, clearStorageAndReload } from '../theme/actions';
import { accentOf, menuToneOf, takesPicture } from '../theme/palette';
import type { DialogProps } from './props';
import styles from './ThemeDrawer.module.css';

const WIDTH_PX = 280;

const LAYOUT_SETTINGS = [
  'colorMode',
  'background',
  'columnStyle',
  'fixedHeader',
  'showTabs',
  'showTabsIcon',
  'tabsBarStyle',
] as const;
const WIDGET_SETTINGS: ThemeSwitch[] = [
  'showProgressBar',
  'showSearch',
  'showNotice',
  'showFullScreen',
  'showLanguage',
  'showTheme',
  'showRefresh',
  'showThemeSetting',
];

function useIsDisabled(name: keyof Theme): boolean {
  const { layout: chosen, showTabs } = useTheme();
  const isMobile = useIsMobile();
  const layout = isMobile ? 'vertical' : chosen;
  const rules: Partial<Record<keyof Theme, boolean>> = {
    layout: isMobile,
    background: !takesPicture(layout),
    showTabsIcon: !showTabs,
    tabsBarStyle: !showTabs,
    columnStyle: layout !== 'column',
    fixedHeader: layout === 'common',
  };
  return rules[name] ?? false;
}

function useOptions(name: ThemeChoice): { value: string; label: string }[] {
  const t = useText();
  return THEME_CHOICES[name].map((value) => ({ value, label: t(`${name}.${value}` as 'layout.float') }));
}

/** Radio buttons drawn as pictures. */
function Tiles({ name, draw }: { name: 'layout' | 'themeName'; draw: (value: string) => ReactNode }): ReactElement {
  const t = useText();
  const chosen = useTheme((theme) => theme[name]);
  const options = useOptions(name);
  return (
    <fieldset className={styles[name]} disabled={useIsDisabled(name)}>
      <legend>{t(name)}</legend>
      {options.map(({ value, label }) => (
        <label key={value} title={label}>
          <input
            type="radio"
            name={name}
            aria-label={label}
            checked={value === chosen}
            onChange={() => useTheme.setState({ [name]: value })}
          />
          {draw(value)}
          {name === 'layout' && label}
        </label>
      ))}
    </fieldset>
  );
}

function ChoiceControl({ name, ...shared }: { name: ThemeChoice; id: string; disabled: boolean }): ReactElement {
  const chosen = useTheme((theme) => theme[name]);
  return (
    <Select<string>
      {...shared}
      virtual={false}
      options={useOptions(name)}
      value={chosen}
      onChange={(value) => useTheme.setState({ [name]: value })}
    />
  );
}

function Setting({ name }: { name: keyof Theme }): ReactElement {
  const t = useText();
  const value = useTheme((theme) => theme[name]);
  const shared = { id: `theme-${name}`, disabled: useIsDisabled(name) };
  return (
    <div className={styles.setting}>
      <label htmlFor={shared.id}>{t(name)}</label>
      {typeof value === 'boolean' ? (
        <Switch {...shared} checked={value} onChange={(checked) => useTheme.setState({ [name]: checked })} />
      ) : (
        <ChoiceControl {...shared} name={name as ThemeChoice} />
      )}
    </div>
  );
}

function drawSwatch(value: string): ReactNode {
  const themeName = value as Theme['themeName'];
  return <span data-tone={menuToneOf(themeName)} style={{ '--accent': accentOf(themeName, false) } as CSSProperties} />;
}

export default function ThemeDrawer({ open, onClose }: DialogProps): ReactElement {
  const t = useText();
  const isMobile = useIsMobile();
  const thenClose = (action: () => void) => (): void => {
    action();
    onClose();
  };
  const footer = (
    <div className={styles.buttons}>
      <Button onClick={thenClose(restoreDefaultTheme)}>{t('restore')}</Button>
      <Button type="primary" onClick={thenClose(saveTheme)}>
        {t('save')}
      </Button>
    </div>
  );

  return (
    <Drawer
      open={open}
      onClose={onClose}
      size={WIDTH_PX}
      title={t('title')}
      footer={footer}
      classNames={{ body: styles.body, mask: styles.mask }}
    >
      <Tiles name="layout" draw={(layout) => <span data-sketch={layout} />} />
      <Tiles name="themeName" draw={drawSwatch} />
      {LAYOUT_SETTINGS.map((name) => (
        <Setting key={name} name={name} />
      ))}
      <hr />
      {WIDGET_SETTINGS.map((name) => (
        <Setting key={name} name={name} />
      ))}
      <hr />
      <div className={styles.buttons}>
        <Button onClick={() => applyRandomTheme(isMobile)}>{t('random')}</Button>
        <Button onClick={clearStorageAndReload}>{t('clearStorage')}</Button>
      </div>
    </Drawer>
  );
}
