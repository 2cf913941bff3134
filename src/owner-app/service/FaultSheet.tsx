import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { send, useDoing } from '../kit/api';
import { t } from '../kit/device';
import { Field, Form, PictureButton } from '../kit/form';
import { Note, Row } from '../kit/layout';
import { PileChoice } from '../kit/PileChoice';
import { formWith } from '../kit/pictures';
import { closeSheet, Sheet } from '../kit/sheet';

/** A photo that is sent again after a lost answer has the same key, and is stored once. */
export async function sendPhotos(id: number, photos: File[]): Promise<void> {
  for (const photo of photos)
    await send(
      'addFaultPhoto',
      await formWith(photo, { id: String(id), uploadKey: `${photo.size}-${photo.lastModified}` }),
    );
}

export function FaultSheet({ codes }: { codes: string[] }): ReactNode {
  const navigate = useNavigate();
  const [code, setCode] = useState(codes[0] ?? '');
  const [description, setDescription] = useState('');
  const [photos, setPhotos] = useState<File[]>([]);
  // If a photo fails, trying again must not report the fault twice.
  const [reportedId, setReportedId] = useState<number>();
  const reporting = useDoing(
    async () => {
      const id = reportedId ?? (await send('reportFault', { code, description })).id;
      setReportedId(id);
      await sendPhotos(id, photos);
    },
    () => {
      closeSheet();
      navigate('/me/service');
    },
  );
  const onlyPhotosFailed = !!reportedId && reporting.isError;
  return (
    <Sheet title={t('报修', 'Report a fault')}>
      <Form
        doing={reporting}
        label={onlyPhotosFailed ? t('重传照片', 'Retry the photos') : t('提交', 'Send')}
        onSubmit={() => reporting.mutate(undefined)}
      >
        {!reportedId && <PileChoice codes={codes} value={code} onChange={setCode} />}
        <Field
          name="description"
          label={t('出了什么问题', 'What is wrong')}
          required
          maxLength={500}
          disabled={!!reportedId}
          value={description}
          onChange={setDescription}
        />
        {onlyPhotosFailed && (
          <Note>{t('已报修，只是照片没有传完', 'The fault is reported, but not every photo arrived')}</Note>
        )}
        {photos.map((photo) => (
          <Row key={`${photo.name} ${photo.size}`} label={photo.name}>
            <button
              type="button"
              className="plain"
              onClick={() => setPhotos(photos.filter((other) => other !== photo))}
            >
              {t('移除', 'Remove')}
            </button>
          </Row>
        ))}
        <PictureButton
          label={t('添加照片', 'Add photos')}
          multiple
          onPick={(files) => setPhotos([...photos, ...files])}
        />
        <small>
          {t(
            '已有未完成的维修时，这些会补充到那张工单。过了质保期的维修可能收费',
            'If a repair is open, this is added to it. A repair out of warranty may cost money',
          )}
        </small>
      </Form>
    </Sheet>
  );
}
