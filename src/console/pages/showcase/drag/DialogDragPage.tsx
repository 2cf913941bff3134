import { Button } from 'antd';
import type { ReactNode } from 'react';
import { Dialog } from '../../../kit/dialog/Dialog';
import { useDialog } from '../../../kit/dialog/use-dialog';
import { Row, Specimen } from '../parts/Specimen';
import { useText } from './text';

export default function DialogDragPage(): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const checklist = (
    <Dialog title={t('checklist')} footer={(_, { OkBtn }) => <OkBtn />} onOk={dialog.close}>
      {t('checklistWords')}
    </Dialog>
  );
  return (
    <Specimen title={t('dialog')} hint={t('dialogHint')}>
      <Row>
        <Button type="primary" onClick={() => dialog.show(checklist)}>
          {t('open')}
        </Button>
      </Row>
      {dialog.element}
    </Specimen>
  );
}
