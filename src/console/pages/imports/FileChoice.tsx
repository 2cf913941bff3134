import { Button, Flex, Progress, Typography, Upload } from 'antd';
import type { ReactNode } from 'react';
import { MIB } from '../../../contract/files/files';
import type { ImportKind } from '../../../contract/imports/import-fields';
import { MAX_IMPORT_BYTES, MAX_IMPORT_ROWS } from '../../../contract/imports/imports';
import { count } from '../../kit/format';
import { Icon } from '../../kit/icons/Icon';
import { saveTemplate } from './downloads';
import styles from './imports.module.css';
import { useText } from './text';
import type { Draft } from './use-draft';

export function FileChoice({ kind, draft }: { kind: ImportKind; draft: Draft }): ReactNode {
  const t = useText();
  const { busy, sent, file } = draft;

  function take(chosen: File): false {
    draft.choose(chosen);
    return false;
  }

  return (
    <div className={styles.choice}>
      <Upload.Dragger accept=".csv,.tsv,.txt,.xlsx,.xls" showUploadList={false} beforeUpload={take}>
        <div className={styles.drop}>
          <Icon name="file-upload-line" />
          <strong>{busy ? t(sent < 1 ? 'sending' : 'reading', { name: file?.name }) : t('drop')}</strong>
          {busy ? (
            <Progress aria-label={t('progress')} percent={sent * 100} status="active" showInfo={false} />
          ) : (
            <Typography.Text type="secondary">
              {t('limits', { rows: count(MAX_IMPORT_ROWS), size: MAX_IMPORT_BYTES / MIB })}
            </Typography.Text>
          )}
        </div>
      </Upload.Dragger>
      <div>
        <ul className={styles.tips}>
          <li>{t(`${kind}Columns`)}</li>
          <li>{t(`${kind}Rules`)}</li>
          <li>{t(`${kind}Again`)}</li>
        </ul>
        <Flex gap="small" wrap>
          {(['xlsx', 'csv'] as const).map((format) => (
            <Button key={format} icon={<Icon name="download-2-line" />} onClick={() => saveTemplate(kind, format)}>
              {t(`${format}Template`)}
            </Button>
          ))}
        </Flex>
      </div>
    </div>
  );
}
