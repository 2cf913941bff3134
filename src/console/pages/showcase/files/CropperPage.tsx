import { Button, Segmented, Upload } from 'antd';
import { type ReactNode, useEffect, useState } from 'react';
import { samplePicture } from '../../../../contract/showcase/pictures';
import { Cropper } from '../../../kit/crop/Cropper';
import { Columns } from '../../../kit/display/Page';
import { download } from '../../../kit/download';
import { useTab } from '../../../kit/tab';
import { Readout, Row, Specimen } from '../parts/Specimen';
import { PICTURE_TYPES } from '../parts/upload';
import styles from './files.module.css';
import { useText } from './text';

const ASPECTS: Record<string, number> = { '1:1': 1, '4:3': 4 / 3, '16:9': 16 / 9 };

/** Holds a picture with an address for it, which is let go when the picture is replaced or the tab closes. */
function usePicture(): [{ blob: Blob; url: string } | undefined, (blob: Blob) => void] {
  const { onClosed } = useTab();
  const [picture, setPicture] = useState<{ blob: Blob; url: string }>();
  const [held] = useState({ url: '' });
  useEffect(() => void onClosed(() => URL.revokeObjectURL(held.url)), [held, onClosed]);

  function replace(blob: Blob): void {
    URL.revokeObjectURL(held.url);
    held.url = URL.createObjectURL(blob);
    setPicture({ blob, url: held.url });
  }
  return [picture, replace];
}

export default function CropperPage(): ReactNode {
  const t = useText();
  const [source, setSource] = usePicture();
  const [result, setResult] = usePicture();
  const [shape, setShape] = useState('4:3');
  const [size, setSize] = useState('');

  function choose(file: File): false {
    setSource(file);
    // Tells antd not to send the file anywhere.
    return false;
  }

  const chooser = (
    <Upload accept={PICTURE_TYPES.join()} showUploadList={false} beforeUpload={choose}>
      <Button>{t('choose')}</Button>
    </Upload>
  );
  const saver = (
    <Button type="primary" disabled={!result} onClick={() => result && download(result.blob, 'cropped.png')}>
      {t('download')}
    </Button>
  );
  return (
    <Columns>
      <Specimen title={t('source')} extra={chooser}>
        <Row>
          <Segmented
            aria-label={t('shape')}
            options={[{ value: 'free', label: t('free') }, ...Object.keys(ASPECTS)]}
            value={shape}
            onChange={setShape}
          />
        </Row>
        <div>
          <Cropper src={source?.url ?? samplePicture(7)} aspect={ASPECTS[shape]} onCrop={setResult} />
        </div>
      </Specimen>
      <Specimen title={t('result')} hint={t('resultHint')} extra={saver}>
        {result && (
          <img
            className={styles.result}
            src={result.url}
            alt={t('result')}
            onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) =>
              setSize(t('pixels', { width: naturalWidth, height: naturalHeight }))
            }
          />
        )}
        <Readout>{size}</Readout>
      </Specimen>
    </Columns>
  );
}
