import { Modal } from 'antd';
import type { ReactNode } from 'react';
import { onSessionReset } from '../../kit/session';
import { useDiscardQuestion } from '../../kit/unsaved';
import { useText } from '../text';

const dismiss = (): void => useDiscardQuestion.setState({ proceed: undefined });

onSessionReset(dismiss);

export function DiscardQuestion(): ReactNode {
  const t = useText();
  const { proceed } = useDiscardQuestion();
  function discard(): void {
    dismiss();
    proceed?.();
  }
  return (
    proceed && (
      // Above any dialog that holds the input.
      <Modal
        open
        width={420}
        zIndex={2000}
        title={t('discardTitle')}
        okText={t('discard')}
        okButtonProps={{ danger: true }}
        cancelText={t('keepEditing')}
        onOk={discard}
        onCancel={dismiss}
      >
        {t('discardAsk')}
      </Modal>
    )
  );
}
