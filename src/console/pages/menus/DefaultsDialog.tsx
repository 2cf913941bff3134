import { Checkbox, Select, Typography } from 'antd';
import type { ReactNode } from 'react';
import { editConsoleDefaults, getConsoleDefaults } from '../../../contract/menus/console-defaults';
import { DEFAULT_THEME, THEME_CHOICES } from '../../../contract/menus/theme';
import { useApi } from '../../kit/api/hooks';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { useText as useThemeText } from '../../kit/theme-text';
import styles from './menus.module.css';
import { useText } from './text';

const CHOICES = ['layout', 'themeName'] as const;
const BUTTONS = ['showSearch', 'showNotice', 'showLanguage', 'showTheme', 'showFullScreen', 'showRefresh'] as const;

/** How the console looks for everyone who has not chosen otherwise. */
export function DefaultsDialog(): ReactNode {
  const t = useText();
  const themeText = useThemeText();
  const { data, isFetchedAfterMount } = useApi(getConsoleDefaults);
  // A form reads its initial values only once.
  if (!data || !isFetchedAfterMount) return null;
  const initial = { hideShowcase: data.hideShowcase, theme: { ...DEFAULT_THEME, ...data.theme } };
  return (
    <FormDialog title={t('defaults')} endpoint={editConsoleDefaults} initial={initial}>
      <Typography.Paragraph type="secondary">{t('defaultsHelp')}</Typography.Paragraph>
      <Field name="hideShowcase" valuePropName="checked" hidden={!data.hasShowcase}>
        <Checkbox>{t('hideShowcase')}</Checkbox>
      </Field>
      <FieldRow>
        {CHOICES.map((name) => (
          <Field key={name} name={['theme', name]} label={themeText(name)}>
            <Select
              options={THEME_CHOICES[name].map((value) => ({
                value,
                label: themeText(`${name}.${value}` as 'layout.float'),
              }))}
            />
          </Field>
        ))}
      </FieldRow>
      <fieldset className={styles.flags}>
        <legend className={styles.legend}>{t('headerButtons')}</legend>
        {BUTTONS.map((name) => (
          <Field key={name} name={['theme', name]} valuePropName="checked">
            <Checkbox>{themeText(name)}</Checkbox>
          </Field>
        ))}
      </fieldset>
    </FormDialog>
  );
}
