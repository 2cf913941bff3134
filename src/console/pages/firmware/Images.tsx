import { Button, Input } from 'antd';
import type { ReactNode } from 'react';
import { MIB } from '../../../contract/files/files';
import { addFtpImage, deleteImages, listImages, MAX_IMAGE_BYTES, uploadImage } from '../../../contract/firmware/images';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { dateMinute, quantity } from '../../kit/format';
import { Icon } from '../../kit/icons/Icon';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList } from '../../kit/list/use-list';
import { FilePicker } from '../../kit/pickers/FilePicker';
import { ModelPicker } from '../../kit/pickers/TraitPicker';
import { CampaignDialog } from './CampaignDialog';
import { useText } from './text';

const kib = quantity(1024, 0);
const SIGNED = { true: { zh: '是', en: 'Yes' }, false: { zh: '否', en: 'No' } };

function NameFields(): ReactNode {
  const t = useText();
  return (
    <FieldRow>
      <Field name="model" label={t('model')}>
        <ModelPicker />
      </Field>
      <Field name="firmware" label={t('firmware')} extra={t('firmwareHelp')}>
        <Input />
      </Field>
    </FieldRow>
  );
}

function FtpField(): ReactNode {
  const t = useText();
  return (
    <Field name="ftpUrl" label={t('ftpUrl')} extra={t('ftpHelp')}>
      <Input placeholder="ftp://" />
    </Field>
  );
}

function UploadDialog(): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('upload')} width={600} endpoint={uploadImage}>
      <NameFields />
      <Field name="file" label={t('file')} required>
        <FilePicker placeholder={t('chooseFile', { size: MAX_IMAGE_BYTES / MIB })} />
      </Field>
      <FtpField />
      <FieldRow>
        <Field name="certificate" label={t('certificate')}>
          <Input.TextArea rows={2} />
        </Field>
        <Field name="signature" label={t('signature')}>
          <Input.TextArea rows={2} />
        </Field>
      </FieldRow>
    </FormDialog>
  );
}

export function Images(): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const onFtp = (
    <FormDialog title={t('addFtp')} width={600} endpoint={addFtpImage}>
      <NameFields />
      <FtpField />
    </FormDialog>
  );
  return (
    <>
      <DataTable
        title={t('images')}
        list={useEmbeddedList(listImages)}
        toolbar={
          <>
            <Button onClick={() => dialog.show(onFtp)}>{t('addFtp')}</Button>
            <Button type="primary" icon={<Icon name="upload-2-line" />} onClick={() => dialog.show(<UploadDialog />)}>
              {t('upload')}
            </Button>
          </>
        }
        columns={[
          { field: 'model', title: t('model') },
          { field: 'firmware', title: t('firmware') },
          { field: 'fileName', title: t('file'), width: 220 },
          { field: 'size', title: t('size'), format: kib },
          { field: 'sha256', title: 'SHA-256', width: 260, hidden: true },
          { field: 'ftpUrl', title: t('ftpUrl'), width: 200 },
          { field: 'signed', title: t('signed'), labels: SIGNED, hidden: true },
          { field: 'createdBy', title: t('createdBy'), hidden: true },
          { field: 'createdAt', title: t('createdAt'), format: dateMinute },
        ]}
        actions={[{ label: t('start'), dialog: (image) => <CampaignDialog image={image} /> }]}
        deleting={{ endpoint: deleteImages, nameOf: ({ model, firmware }) => t('withCampaigns', { model, firmware }) }}
        empty={t('noImages')}
      />
      {dialog.element}
    </>
  );
}
