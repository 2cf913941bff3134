import { Button, Upload } from 'antd';
import type { ReactNode } from 'react';
import { Icon } from '../icons/Icon';
import type { ControlProps } from './control';

/** Holds a file for a form to send. */
export function FilePicker({ id, value, onChange, placeholder }: ControlProps<File>): ReactNode {
  function take(file: File): false {
    onChange?.(file);
    return false;
  }
  return (
    <Upload id={id} showUploadList={false} beforeUpload={take}>
      <Button icon={<Icon name="file-upload-line" />} style={{ maxWidth: '100%' }}>
        {value?.name ?? placeholder}
      </Button>
    </Upload>
  );
}
