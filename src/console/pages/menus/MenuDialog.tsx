import { Alert, Checkbox, Form, Input, Select, TreeSelect } from 'antd';
import type { ReactNode } from 'react';
import type { Language } from '../../../contract/kernel/text';
import {
  editMenuEntry,
  isWebLink,
  listMenuEntries,
  MENU_FLAGS,
  type MenuEntry,
} from '../../../contract/menus/menu-editing';
import { useApi } from '../../kit/api/hooks';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { IconPicker } from '../../kit/pickers/IconPicker';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { titleOf } from '../../kit/routes';
import { useLanguage } from '../../kit/text';
import { GuardInput } from './GuardInput';
import styles from './menus.module.css';
import { useText } from './text';

interface Choice {
  value: string;
  title: string;
  children: Choice[];
}

function groupsIn(entries: MenuEntry[], without: string | undefined, language: Language): Choice[] {
  return entries
    .filter(({ id, kind }) => kind === 'group' && id !== without)
    .map(({ id, meta, children = [] }) => ({
      value: id,
      title: titleOf(meta, language),
      children: groupsIn(children, without, language),
    }));
}

/** The pages that open without a record's id. */
function pagesIn(entries: MenuEntry[] = []): MenuEntry[] {
  return entries.flatMap((entry) =>
    entry.kind === 'page' && !entry.path.includes('/:') ? [entry] : pagesIn(entry.children),
  );
}

function PlaceFields({ entry }: { entry: MenuEntry | undefined }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const all = useApi(listMenuEntries, {}).data?.list ?? [];
  const isCustom = entry?.isCustom ?? true;
  const path: string = Form.useWatch('path') ?? entry?.path ?? '';
  const components = new Map(
    pagesIn(all)
      .toReversed()
      .map(({ component, meta }) => [component, titleOf(meta, language)]),
  );
  const targets = [
    { value: '_blank', label: t('newWindow') },
    { value: '_self', label: t('sameWindow') },
  ];
  return (
    <>
      {isCustom && (
        <Field name="path" label={t('path')} extra={t('pathHint')} required>
          <Input />
        </Field>
      )}
      <FieldRow>
        <Field name="parentId" label={t('parent')}>
          <TreeSelect
            allowClear
            disabled={entry?.isEssential}
            placeholder={t('topLevel')}
            treeData={groupsIn(all, entry?.id, language)}
          />
        </Field>
        <Field name="order" label={t('order')}>
          <NumberInput />
        </Field>
        {isWebLink(path) && (
          <Field name="target" label={t('target')}>
            <Select allowClear placeholder={t('newWindow')} options={targets} />
          </Field>
        )}
        {isCustom && !isWebLink(path) && (
          <Field name="component" label={t('component')}>
            <Select
              allowClear
              showSearch={{ optionFilterProp: 'label' }}
              placeholder={t('noComponent')}
              options={[...components].reverse().map(([value, label]) => ({ value, label }))}
            />
          </Field>
        )}
        {entry?.kind === 'group' && (
          <Field name="redirect" label={t('redirect')}>
            <Select
              allowClear
              disabled={entry.isEssential}
              placeholder={t('firstChild')}
              options={pagesIn(entry.children).map((page) => ({
                value: page.path,
                label: titleOf(page.meta, language),
              }))}
            />
          </Field>
        )}
        {entry?.kind === 'page' && (
          <Field name="activeMenu" label={t('activeMenu')}>
            <Input placeholder={entry.path} />
          </Field>
        )}
      </FieldRow>
    </>
  );
}

function IconField(): ReactNode {
  const t = useText();
  const isPicture = Form.useWatch('isCustomSvg');
  return (
    <Field name="icon" label={t(isPicture ? 'pictureName' : 'icon')}>
      {isPicture ? <Input /> : <IconPicker />}
    </Field>
  );
}

export function MenuDialog({ entry, parentId }: { entry?: MenuEntry; parentId?: string }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={entry ? `${t('editEntry')} ${entry.path}` : t('add')}
      width={680}
      endpoint={editMenuEntry}
      initial={{ parentId, ...entry, ...entry?.meta }}
      fixed={{ id: entry?.id, version: entry?.version }}
      // The form of a link has no `component` field. Send null for it, or an entry that was a page would stay one.
      toInput={(values) => (entry?.isCustom ? { component: null, ...values } : values)}
    >
      <FieldRow>
        <Field name="title" label={t('title')}>
          <Input />
        </Field>
        <Field name="titleEn" label={t('titleEn')}>
          <Input />
        </Field>
      </FieldRow>
      <FieldRow>
        <IconField />
        <Field name="badge" label={t('badge')}>
          <Input />
        </Field>
      </FieldRow>
      <PlaceFields entry={entry} />
      <Field name="guard" label={t('guard')} extra={t('guardHint')}>
        <GuardInput disabled={entry?.isEssential} />
      </Field>
      <fieldset className={styles.flags} aria-label={t('options')}>
        {MENU_FLAGS.map((flag) => (
          <Field key={flag} name={flag} valuePropName="checked">
            <Checkbox disabled={flag === 'hidden' && entry?.isEssential}>{t(flag)}</Checkbox>
          </Field>
        ))}
      </fieldset>
      {entry?.isEssential && <Alert type="info" showIcon title={t('essential')} />}
    </FormDialog>
  );
}
