import { Button } from 'antd';
import type { ReactNode } from 'react';
import type { Identified } from '../api/list-endpoint';
import { type Need, useCan } from '../Can';
import { DeleteDialog, type DeleteEndpoint } from '../dialog/ConfirmDialog';
import { useDialog } from '../dialog/use-dialog';
import { Icon } from '../icons/Icon';
import { useText } from './text';

/** Something to do with a row, or with the ticked rows. It opens a `dialog`, or it runs `onClick`. */
interface Action<Target> {
  label: string;
  /** Usually the endpoint that it calls. Without the right to it, the action is left out. */
  need?: Need;
  when?(target: Target): boolean;
  dialog?(target: Target): ReactNode;
  onClick?(target: Target): void;
  danger?: boolean;
}

export interface ActionProps<Row> {
  /** Gives each row an edit action and, unless `addLabel` is false, the table an add button. */
  editing?: { need: Need; addLabel: string | false; dialog(row?: Row): ReactNode };
  /** Gives each row, and the ticked rows, a delete action that asks first. */
  deleting?: { endpoint: DeleteEndpoint; nameOf(row: Row): string; when?(row: Row): boolean };
  actions?: Action<Row>[];
  bulkActions?: Action<Row[]>[];
}

interface Actions<Row> {
  addButton: ReactNode;
  /** Undefined when the user may do nothing, so that the column or the tick boxes can be left out. */
  rowButtons: ((row: Row) => ReactNode) | undefined;
  bulkButtons: ((rows: Row[]) => ReactNode) | undefined;
  /** Held by the table, not by a row: a live refetch may take the row away while its dialog is open. */
  dialog: ReactNode;
}

export function useActions<Row extends Identified>(props: ActionProps<Row>): Actions<Row> {
  const { editing, deleting } = props;
  const t = useText();
  const can = useCan();
  const dialog = useDialog();

  const actions = [...(props.actions ?? [])];
  const bulkActions = [...(props.bulkActions ?? [])];
  if (editing) actions.push({ label: t('edit'), need: editing.need, dialog: editing.dialog });
  if (deleting) {
    const { endpoint, nameOf, when } = deleting;
    const ask = (rows: Row[]): ReactNode => (
      <DeleteDialog endpoint={endpoint} records={rows.map((row) => ({ id: Number(row.id), name: nameOf(row) }))} />
    );
    actions.push({ label: t('delete'), need: endpoint, danger: true, when, dialog: (row) => ask([row]) });
    bulkActions.push({ label: t('deleteSelected'), need: endpoint, danger: true, dialog: ask });
  }

  function buttonsFor<Target>(all: Action<Target>[], inRow: boolean): ((target: Target) => ReactNode) | undefined {
    const allowed = all.filter(({ need }) => !need || can(need));
    // Dangerous actions come last.
    allowed.sort((a, b) => Number(a.danger ?? false) - Number(b.danger ?? false));
    if (!allowed.length) return undefined;
    return (target) =>
      allowed
        .filter((action) => action.when?.(target) ?? true)
        .map((action) => (
          <Button
            key={action.label}
            {...(inRow && { type: 'link', size: 'small' })}
            danger={action.danger}
            onClick={() => (action.dialog ? dialog.show(action.dialog(target)) : action.onClick?.(target))}
          >
            {action.label}
          </Button>
        ));
  }

  return {
    addButton: editing?.addLabel && can(editing.need) && (
      <Button type="primary" icon={<Icon name="add-line" />} onClick={() => dialog.show(editing.dialog())}>
        {editing.addLabel}
      </Button>
    ),
    rowButtons: buttonsFor(actions, true),
    bulkButtons: buttonsFor(bulkActions, false),
    dialog: dialog.element,
  };
}
