import { Button, Card, Flex, Image, Typography, Upload } from 'antd';
import { type ReactNode, useState } from 'react';
import { addPhoto, MAX_PHOTOS, removePhoto, type WorkOrderDetail } from '../../../contract/work-orders/work-orders';
import { refetchTopics } from '../../kit/api/cache';
import { call } from '../../kit/api/client';
import { useCan } from '../../kit/Can';
import { ConfirmDialog } from '../../kit/dialog/ConfirmDialog';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Icon } from '../../kit/icons/Icon';
import { useSay } from '../../kit/text';
import { STAGE_WORK } from './labels';
import { useText } from './text';
import styles from './work-orders.module.css';

const LONGEST_SIDE_PX = 1920;

/** Redraws a photo smaller, so that it uploads over a car park's weak signal. This also drops its GPS position. */
async function shrinkPhoto(photo: File): Promise<Blob> {
  const picture = await createImageBitmap(photo);
  const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(picture.width, picture.height));
  const canvas = new OffscreenCanvas(Math.round(picture.width * scale), Math.round(picture.height * scale));
  canvas.getContext('2d')?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
}

function AddPhotos({ id }: { id: number }): ReactNode {
  const t = useText();
  const [sending, setSending] = useState(0);

  async function send(photo: File): Promise<void> {
    setSending((count) => count + 1);
    const form = new FormData();
    form.set('id', String(id));
    // A file that the browser cannot decode is sent unchanged, and the server decides whether it is a photo.
    form.set('file', await shrinkPhoto(photo).catch(() => photo), photo.name);
    // `call` has already shown any failure.
    await call(addPhoto, form).catch(() => undefined);
    refetchTopics();
    setSending((count) => count - 1);
  }

  function take(photo: File): false {
    void send(photo);
    return false;
  }

  return (
    <Upload multiple accept="image/*" fileList={[]} showUploadList={false} beforeUpload={take}>
      <Button icon={<Icon name="camera-line" />} loading={sending > 0}>
        {t('addPhoto')}
      </Button>
    </Upload>
  );
}

export function Photos({ order: { id, photos, stage: present, endedAt } }: { order: WorkOrderDetail }): ReactNode {
  const t = useText();
  const say = useSay();
  const dialog = useDialog();
  const mayAdd = useCan()(addPhoto) && present !== 'cancelled';
  const mayRemove = mayAdd && endedAt === null;
  const confirmRemoval = (photoId: number): void =>
    dialog.show(
      <ConfirmDialog endpoint={removePhoto} input={{ id, photoId }} danger>
        {t('confirmRemovePhoto')}
      </ConfirmDialog>,
    );
  const add = mayAdd && photos.length < MAX_PHOTOS && <AddPhotos id={id} />;
  return (
    <Card role="region" aria-label={t('photos')} title={t('photos')} extra={add}>
      <Flex vertical>
        {!photos.length && <Typography.Text type="secondary">{t('noPhotos')}</Typography.Text>}
        <div className={styles.photos}>
          <Image.PreviewGroup>
            {photos.map((photo, index) => {
              const [stage, number] = [say(STAGE_WORK[photo.stage]), index + 1];
              return (
                <figure key={photo.id}>
                  <Image src={photo.url} alt={t('photo', { stage, number })} width="100%" height={96} loading="lazy" />
                  <figcaption>
                    {stage}
                    {mayRemove && (
                      <Button
                        type="text"
                        size="small"
                        aria-label={t('removePhoto', { number })}
                        icon={<Icon name="delete-bin-line" />}
                        onClick={() => confirmRemoval(photo.id)}
                      />
                    )}
                  </figcaption>
                </figure>
              );
            })}
          </Image.PreviewGroup>
        </div>
      </Flex>
      {dialog.element}
    </Card>
  );
}
