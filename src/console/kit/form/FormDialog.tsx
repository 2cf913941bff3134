import { type ReactNode, useRef } from 'react';
import type { Endpoint } from '../../../contract/kernel/endpoint';
import { Dialog } from '../dialog/Dialog';
import { useDialogHost } from '../dialog/use-dialog';
import { EndpointForm } from './EndpointForm';
import styles from './form.module.css';
import { useText } from './text';
import { type FormOptions, useEndpointForm } from './use-endpoint-form';

interface FormDialogProps<E extends Endpoint> extends FormOptions<E> {
  title: string;
  okText?: string;
  width?: number;
  /** For what cannot be undone. */
  danger?: boolean;
  /** The `Field`s. */
  children: ReactNode;
}

/** An endpoint's form in a dialog, which closes once it is saved. Show it with `useDialog` or a `DataTable`. */
export function FormDialog<E extends Endpoint>(props: FormDialogProps<E>): ReactNode {
  const { title, okText, width, danger, children, onSaved, ...options } = props;
  const t = useText();
  const { close } = useDialogHost();
  const form = useEndpointForm<E>({
    ...options,
    onSaved(result, input) {
      close();
      onSaved?.(result, input);
    },
  });

  const body = useRef<HTMLDivElement>(null);
  function focusFirstField(): void {
    // Leave the focus alone if the user has already moved it to a field or a button.
    if (document.activeElement?.closest('form, .ant-modal-footer')) return;
    body.current?.querySelector<HTMLElement>('input:enabled, textarea:enabled')?.focus();
  }

  return (
    <Dialog
      title={title}
      width={width}
      okText={okText ?? t('save')}
      okButtonProps={{ danger }}
      cancelText={t('cancel')}
      // Escape also closes a dropdown, and one press too many must not lose what was typed.
      keyboard={!form.dirty}
      confirmLoading={form.saving}
      onOk={form.submit}
      afterOpenChange={focusFirstField}
    >
      <div ref={body} className={styles.body}>
        <EndpointForm form={form}>{children}</EndpointForm>
      </div>
    </Dialog>
  );
}
