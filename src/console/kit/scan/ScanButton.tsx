import { Alert, Button, Flex, Input, Modal, Upload } from 'antd';
import type { ReactNode } from 'react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { Icon } from '../icons/Icon';
import type { ControlProps } from '../pickers/control';
import { codeOnLabel } from './label';
import { useText } from './text';

/** The decoder is large, so it is fetched only when someone scans. */
const loadScanner = async () => (await import('qr-scanner')).default;

function Camera({ onCode }: { onCode(code: string): void }): ReactNode {
  const t = useText();
  const video = useRef<HTMLVideoElement>(null);
  const [problem, setProblem] = useState<'noCamera' | 'noCode'>();
  const report = useEffectEvent(onCode);

  useEffect(() => {
    let isGone = false;
    const started = loadScanner().then(async (Scanner) => {
      if (isGone || !video.current) return undefined;
      const scanner = new Scanner(video.current, ({ data }) => data && report(codeOnLabel(data)), {
        maxScansPerSecond: 5,
      });
      await scanner.start().catch(() => setProblem('noCamera'));
      return scanner;
    });
    started.catch(() => setProblem('noCamera'));
    return () => {
      isGone = true;
      void started.then(
        (scanner) => scanner?.destroy(),
        () => undefined,
      );
    };
  }, []);

  function readPhoto(photo: File): false {
    loadScanner()
      .then((Scanner) => Scanner.scanImage(photo, { returnDetailedScanResult: true }))
      .then(
        ({ data }) => onCode(codeOnLabel(data)),
        () => setProblem('noCode'),
      );
    return false;
  }

  return (
    <Flex vertical gap="small">
      {problem ? <Alert type="warning" showIcon title={t(problem)} /> : t('aim')}
      <div hidden={problem === 'noCamera'}>
        <video ref={video} muted playsInline style={{ width: '100%' }} />
      </div>
      <Upload accept="image/*" showUploadList={false} beforeUpload={readPhoto}>
        <Button icon={<Icon name="image-line" />}>{t('fromPhoto')}</Button>
      </Upload>
    </Flex>
  );
}

/** Reads a label with the camera, or from a photo. With `many`, it stays open for the next one. */
export function ScanButton({ many, onCode }: { many?: boolean; onCode(code: string): void }): ReactNode {
  const t = useText();
  const [isOpen, setOpen] = useState(false);
  const [last, setLast] = useState<string>();
  function take(code: string): void {
    onCode(code);
    if (many) setLast(code);
    else setOpen(false);
  }
  return (
    <>
      <Button icon={<Icon name="qr-scan-2-line" />} onClick={() => setOpen(true)}>
        {t('scan')}
      </Button>
      {isOpen && (
        <Modal
          open
          width={420}
          title={t('scan')}
          footer={<Button onClick={() => setOpen(false)}>{t('done')}</Button>}
          onCancel={() => setOpen(false)}
        >
          <Camera onCode={take} />
          <p role="status">{last && t('scanned', { code: last })}</p>
        </Modal>
      )}
    </>
  );
}

/** A code that is typed or scanned. */
export function ScanInput({ value, onChange, ...control }: ControlProps<string>): ReactNode {
  return (
    <Flex gap="small">
      <Input
        {...control}
        autoCapitalize="characters"
        value={value ?? ''}
        onChange={({ target }) => onChange?.(target.value || undefined)}
      />
      <ScanButton onCode={(code) => onChange?.(code)} />
    </Flex>
  );
}
