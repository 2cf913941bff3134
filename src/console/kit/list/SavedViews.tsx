import { Button, Dropdown, Input } from 'antd';
import type { ReactNode } from 'react';
import type { ViewedList } from '../../../contract/reports/saved-views';
import { deleteSavedViews, listSavedViews, saveView } from '../../../contract/reports/saved-views';
import { useApi } from '../api/hooks';
import type { ListEndpoint } from '../api/list-endpoint';
import { DeleteDialog } from '../dialog/ConfirmDialog';
import { useDialog } from '../dialog/use-dialog';
import { Field } from '../form/EndpointForm';
import { FormDialog } from '../form/FormDialog';
import { Icon } from '../icons/Icon';
import { useText } from './text';
import type { List } from './use-list';
/** The user's own saved filters of a list, and the way to save the present ones. */
export function SavedViews<E extends ListEndpoint>({ list, name }: { list: List<E>; name: ViewedList }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const views = useApi(listSavedViews, { list: name }, { background: true }).data?.list ?? [];
  const filters = list.filters as Record<string, string>;
  const spelled = (some: object): string => JSON.stringify(Object.entries(some).sort());
  const shown = views.find((view) => spelled(view.filters) === spelled(filters));
  const cleared = Object.fromEntries(Object.keys(filters).map((filter) => [filter, undefined]));
  const saving = (
    <FormDialog title={t('saveView')} width={420} endpoint={saveView} fixed={{ list: name, filters }}>
      <Field name="name" label={t('viewName')} extra={t('viewHelp')}>
        <Input />
      </Field>
    </FormDialog>
  );
  const items = [
    ...views.map((view) => ({
      key: view.id,
      label: view.name,
      onClick: () => list.change({ ...cleared, ...view.filters }),
    })),
    ...(views.length ? [{ type: 'divider' as const }] : []),
    shown
      ? {
          key: 'delete',
          danger: true,
          label: t('deleteView'),
          onClick: () => dialog.show(<DeleteDialog endpoint={deleteSavedViews} records={[shown]} />),
        }
      : {
          key: 'save',
          label: t(Object.keys(filters).length ? 'saveView' : 'filterFirst'),
          disabled: !Object.keys(filters).length,
          onClick: () => dialog.show(saving),
        },
  ];
  return (
    <>
      <Dropdown trigger={['click']} menu={{ items, selectedKeys: shown ? [String(shown.id)] : [] }}>
        <Button icon={<Icon name="bookmark-line" />}>{shown?.name ?? t('views')}</Button>
      </Dropdown>
      {dialog.element}
    </>
  );
}
