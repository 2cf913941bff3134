import { Alert, Flex } from 'antd';
import type { ReactNode } from 'react';
import type { Endpoint, InputOf, OutputOf } from '../../../contract/kernel/endpoint';
import type { Deletion, Nothing } from '../../../contract/kernel/fields';
import { useAction } from '../api/hooks';
import { Dialog } from './Dialog';
import { useText } from './text';
import { useDialogHost } from './use-dialog';

interface ConfirmProps<E extends Endpoint> {
  endpoint: E;
  input: InputOf<E>;
  title?: string;
  okText?: string;
  danger?: boolean;
  width?: number;
  /** What will happen. */
  children: ReactNode;
  onDone?(result: OutputOf<E>): void;
}

/** Asks before making a call. If the server refuses, the dialog stays open with its reason. */
export function ConfirmDialog<E extends Endpoint>(props: ConfirmProps<E>): ReactNode {
  const { endpoint, input, title, okText, danger, width = 440, children, onDone } = props;
  const t = useText();
  const { close } = useDialogHost();
  const action = useAction(endpoint, { quiet: true });

  function finish(result: OutputOf<E>): void {
    close();
    onDone?.(result);
  }

  return (
    <Dialog
      width={width}
      title={title ?? t('tip')}
      okText={okText ?? t('confirm')}
      cancelText={t('cancel')}
      okButtonProps={{ danger }}
      confirmLoading={action.isPending}
      onOk={() => action.mutate(input, { onSuccess: finish })}
    >
      <Flex vertical gap="middle">
        <div>{children}</div>
        {action.error && <Alert type="error" showIcon title={action.error.message} />}
      </Flex>
    </Dialog>
  );
}

export type DeleteEndpoint = Endpoint<typeof Deletion, typeof Nothing>;

interface DeleteProps {
  endpoint: DeleteEndpoint;
  records: { id: number; name: string }[];
  onDone?(): void;
}

export function DeleteDialog({ endpoint, records, onDone }: DeleteProps): ReactNode {
  const t = useText();
  const ids = records.map(({ id }) => id);
  return (
    <ConfirmDialog endpoint={endpoint} input={{ ids }} okText={t('delete')} danger onDone={onDone}>
      {t(ids.length > 1 ? 'deleteMany' : 'deleteOne', { name: records[0]?.name, total: ids.length })}
    </ConfirmDialog>
  );
}
