import { Typography, Upload, type UploadFile, type UploadProps } from 'antd';
import type { ReactNode } from 'react';
import { deleteFiles, FILE_QUOTA, listFiles, MIB, type StoredFile } from '../../../../contract/files/files';
import { ConfirmDialog } from '../../../kit/dialog/ConfirmDialog';
import { Page } from '../../../kit/display/Page';
import { dateMinute, quantity } from '../../../kit/format';
import { Icon } from '../../../kit/icons/Icon';
import { DataTable } from '../../../kit/list/DataTable';
import { useList } from '../../../kit/list/use-list';
import { Specimen } from '../parts/Specimen';
import { MAX_FILE_MIB, upload } from '../parts/upload';
import styles from './files.module.css';
import { useText } from './text';

const kib = quantity(1024, 1);
const mib = quantity(MIB, 1);

const send: UploadProps['customRequest'] = ({ file, onProgress, onSuccess, onError }) => {
  const sending = new AbortController();
  upload(file as File, {
    signal: sending.signal,
    onProgress: (fraction) => onProgress?.({ percent: fraction * 100 }),
  }).then(onSuccess, onError);
  return { abort: () => sending.abort() };
};

/** Shows why an upload failed in its row. antd would show that only on hover. */
function withReason(item: ReactNode, { error }: UploadFile): ReactNode {
  return (
    <>
      {item}
      {error && <Typography.Text type="danger">{error.message}</Typography.Text>}
    </>
  );
}

function FileLink({ file: { url, name, type } }: { file: StoredFile }): ReactNode {
  return (
    <a className={styles.file} href={url} download={name}>
      {type.startsWith('image/') ? <img src={url} alt="" loading="lazy" /> : <Icon name="file-line" size={24} />}
      {name}
    </a>
  );
}

export default function UploadPage(): ReactNode {
  const t = useText();
  const list = useList(listFiles);
  const used = list.query.data?.usedBytes;

  const askToDelete = ({ id, name }: StoredFile): ReactNode => (
    <ConfirmDialog endpoint={deleteFiles} input={{ ids: [id] }} okText={t('delete')} danger>
      {t('deleteFile', { name })}
    </ConfirmDialog>
  );
  return (
    <Page>
      <Specimen title={t('upload')}>
        <Upload.Dragger
          multiple
          customRequest={send}
          itemRender={withReason}
          // Removing cancels an upload or dismisses a failure. A stored file is deleted in the table.
          showUploadList={{ showRemoveIcon: ({ status }) => status !== 'done' }}
          onChange={({ file }) => file.status === 'done' && list.query.refetch()}
        >
          <Icon name="upload-cloud-2-line" size={40} style={{ color: 'var(--ant-color-primary)' }} />
          <p className="ant-upload-text">{t('dropHere')}</p>
          <Typography.Text type="secondary">{t('limits', { most: MAX_FILE_MIB })}</Typography.Text>
        </Upload.Dragger>
      </Specimen>
      <DataTable
        title={t('files')}
        summary={used !== undefined && t('used', { used: mib(used), quota: FILE_QUOTA.bytes / MIB })}
        list={list}
        columns={[
          { field: 'name', title: t('name'), filter: 'text', width: 360, render: (file) => <FileLink file={file} /> },
          { field: 'type', title: t('type') },
          { field: 'size', title: t('size'), format: kib },
          { field: 'createdAt', title: t('uploadedAt'), format: dateMinute },
        ]}
        actions={[{ label: t('delete'), danger: true, dialog: askToDelete }]}
        empty={t('noFiles')}
      />
    </Page>
  );
}
