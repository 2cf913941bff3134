import { Alert, Button, Flex, Input, Typography } from 'antd';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Endpoint, InputOf, OutputOf } from '../../../contract/kernel/endpoint';
import { useAction } from '../../kit/api/hooks';
import { Dialog } from '../../kit/dialog/Dialog';
import { useDialogHost } from '../../kit/dialog/use-dialog';
import { EndpointForm, Field } from '../../kit/form/EndpointForm';
import { type FormOptions, useEndpointForm } from '../../kit/form/use-endpoint-form';
import type { Values } from '../../kit/form/values';
import { useUnsavedInput } from '../../kit/tab';
import { useText } from './text';

export interface PreviewProps<P extends Endpoint, E extends Endpoint>
  extends Pick<FormOptions<P>, 'initial' | 'fixed' | 'toInput'> {
  title: string;
  okText: string;
  danger?: boolean;
  width?: number;
  /** Takes the form, and changes nothing. */
  preview: P;
  /** Takes the same input, and makes the change. */
  endpoint: E;
  /** The `Field`s. */
  children: ReactNode;
  onDone?(result: OutputOf<E>): void;
}

interface Presenting<P extends Endpoint> {
  /** A view that is still working its figures out says so with `setReady`. */
  view(preview: OutputOf<P>, setReady: (isReady: boolean) => void, input: Values): ReactNode;
  /** The input by which the server knows what was shown. */
  proofOf(preview: OutputOf<P>): object;
}

export function ReasonField(): ReactNode {
  const t = useText();
  return (
    <Field name="reason" label={t('reason')} extra={t('reasonHelp')}>
      <Input.TextArea rows={2} />
    </Field>
  );
}

/** A form whose effect is shown before it is confirmed. If the figures change meanwhile, the new ones are shown. */
export function PreviewDialog<P extends Endpoint, E extends Endpoint>(
  props: PreviewProps<P, E> & Presenting<P>,
): ReactNode {
  const { title, okText, danger, width = 640, preview, endpoint, children, onDone, view, proofOf, ...options } = props;
  const t = useText();
  const { close } = useDialogHost();
  const [shown, setShown] = useState<{ result: OutputOf<P>; input: Values }>();
  const [isReady, setReady] = useState(true);
  const action = useAction(endpoint, { quiet: true });
  const form = useEndpointForm<P>({
    ...options,
    endpoint: preview,
    announce: false,
    onSaved: (result, input) => setShown({ result, input: input as Values }),
  });

  useUnsavedInput(!!shown);

  // A long form was left scrolled to its end, which would hide the totals and warnings at the top of its effect.
  const top = useRef<HTMLElement>(null);
  useEffect(() => {
    if (shown) top.current?.scrollIntoView({ block: 'nearest' });
  }, [shown]);

  function confirm(): void {
    if (!shown || action.isPending) return;
    action.mutate({ ...shown.input, ...proofOf(shown.result) } as InputOf<E>, {
      onSuccess(result) {
        close();
        onDone?.(result);
      },
      onError({ reason }) {
        if (reason !== 'figuresChanged') return;
        setShown(undefined);
        form.submit();
      },
    });
  }

  function goBack(): void {
    setShown(undefined);
    action.reset();
  }

  const confirming = (
    <Flex justify="end" gap="small">
      <Button onClick={goBack}>{t('back')}</Button>
      <Button type="primary" danger={danger} disabled={!isReady} loading={action.isPending} onClick={confirm}>
        {okText}
      </Button>
    </Flex>
  );
  return (
    <Dialog
      title={title}
      width={width}
      keyboard={false}
      okText={t('preview')}
      cancelText={t('cancel')}
      confirmLoading={form.saving}
      onOk={form.submit}
      footer={shown ? confirming : undefined}
    >
      <Flex vertical gap="middle">
        {action.error && <Alert type="warning" showIcon title={action.error.message} />}
        {/* Kept while the effect is shown, so that going back loses nothing. */}
        <div hidden={!!shown}>
          <EndpointForm form={form}>{children}</EndpointForm>
        </div>
        {shown && (
          <>
            <Typography.Text ref={top} type="secondary">
              {t('nothingYet')}
            </Typography.Text>
            {view(shown.result, setReady, shown.input)}
          </>
        )}
      </Flex>
    </Dialog>
  );
}
