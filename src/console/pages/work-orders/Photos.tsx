import { Alert, Button, Card, Image, Tag, Typography, Upload } from 'antd';
import type { ReactNode } from 'react';
import { useEffect, useState } from 'react';
import { addPhoto, MAX_PHOTOS, removePhoto, type WorkOrderDetail } from '../../../contract/work-orders/work-orders';
import { useCan } from '../../kit/Can';
import { ConfirmDialog } from '../../kit/dialog/ConfirmDialog';
import { useDialog } from '../../kit/dialog/use-dialog';
import { message } from '../../kit/feedback';
import { Icon } from '../../kit/icons/Icon';
import { useSession } from '../../kit/session';
import { useSay } from '../../kit/text';
import { STAGE_WORK } from './labels';
import type { QueuedPhoto } from './photo-queue';
import { discardPhoto, queuePhoto, sendQueuedPhotos, useQueuedPhotos } from './photo-queue';
import type { StepProps } from './step-parts';
import { useText } from './text';
import styles from './work-orders.module.css';

type Photo = WorkOrderDetail['photos'][number];

/** Says that photos are still on this phone, and sees to their sending. */
export function QueueNotice(): ReactNode {
  const t = useText();
  const total = useQueuedPhotos((photos) => photos.filter(({ refusal }) => !refusal).length);
  useEffect(() => void sendQueuedPhotos(), []);
  return total > 0 && <Alert type="info" showIcon title={t('photosWaiting', { total })} />;
}

/** The required photos that are neither on the server nor on their way. */
export function useUntakenPhotos({ id, missingPhotos }: WorkOrderDetail): string[] {
  const queued = useQueuedPhotos().filter(({ workOrderId, refusal }) => workOrderId === id && !refusal);
  return missingPhotos.filter((slot) => !queued.some((photo) => photo.slot === slot));
}

function TakePhoto({ id, slot, children }: { id: number; slot?: string; children: ReactNode }): ReactNode {
  const t = useText();
  function take(photo: File): false {
    queuePhoto(id, slot, photo).catch(() => message.error(t('photoNotKept')));
    return false;
  }
  return (
    <Upload multiple accept="image/*" fileList={[]} showUploadList={false} beforeUpload={take}>
      {children}
    </Upload>
  );
}

function DeleteButton({ label, onClick }: { label: string; onClick(): void }): ReactNode {
  return (
    <Button type="text" size="small" aria-label={label} icon={<Icon name="delete-bin-line" />} onClick={onClick} />
  );
}

function Queued({ photo }: { photo: QueuedPhoto }): ReactNode {
  const t = useText();
  const [url, setUrl] = useState<string>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: each reading of the queue gives a new Blob of the same bytes
  useEffect(() => {
    const made = URL.createObjectURL(photo.picture);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [photo.key]);
  return (
    <figure>
      <Image src={url} alt={photo.slot ?? t('waiting')} width="100%" height={96} />
      <figcaption>
        <span>
          {photo.slot}{' '}
          {photo.refusal ? (
            <Typography.Text type="danger">{photo.refusal}</Typography.Text>
          ) : (
            <Tag color="processing">{t('waiting')}</Tag>
          )}
        </span>
        <DeleteButton label={t('discardPhoto')} onClick={() => discardPhoto(photo)} />
      </figcaption>
    </figure>
  );
}

function useMayAdd({ stage, photos }: WorkOrderDetail): boolean {
  const isClient = useSession(({ clientId }) => clientId !== null);
  return useCan()(addPhoto) && !isClient && stage !== 'cancelled' && photos.length < MAX_PHOTOS;
}

/** The photos to take, those on their way and those on the server. With `slots`, only the ones of those names. */
export function PhotoGrid({ order, slots }: StepProps & { slots?: string[] }): ReactNode {
  const { id, stage: present, endedAt } = order;
  const [t, say, dialog] = [useText(), useSay(), useDialog()];
  const isShown = ({ slot }: { slot: string | null | undefined }): boolean => !slots || slots.includes(slot ?? '');
  const photos = order.photos.filter(isShown);
  const queued = useQueuedPhotos().filter((photo) => photo.workOrderId === id && isShown(photo));
  const isClient = useSession(({ clientId }) => clientId !== null);
  const isLocked = useSession(({ firmId }) => firmId !== null) && present === 'acceptance';
  const mayRemove = useCan()(removePhoto) && !isClient && !isLocked && endedAt === null;
  const untaken = useUntakenPhotos(order);
  const toTake = useMayAdd(order) && present !== 'dispatch' ? untaken : [];
  const confirmRemoval = (photoId: number): void =>
    dialog.show(
      <ConfirmDialog endpoint={removePhoto} input={{ id, photoId }} danger>
        {t('confirmRemovePhoto')}
      </ConfirmDialog>,
    );
  function figureOf(photo: Photo, index: number): ReactNode {
    const [stage, number] = [photo.slot ?? say(STAGE_WORK[photo.stage]), index + 1];
    return (
      <figure key={photo.id} data-returned={photo.isReturned}>
        <Image src={photo.url} alt={t('photo', { stage, number })} width="100%" height={96} loading="lazy" />
        <figcaption>
          <span>
            {stage} {photo.isReturned && <Tag color="error">{t('returned')}</Tag>}
          </span>
          {mayRemove && <DeleteButton label={t('removePhoto', { number })} onClick={() => confirmRemoval(photo.id)} />}
        </figcaption>
      </figure>
    );
  }
  const slotOf = (slot: string): ReactNode => (
    <div key={slot} className={styles.slot} data-slot={slot}>
      <TakePhoto id={id} slot={slot}>
        <Button type="dashed" aria-label={t('takePhoto', { slot })} icon={<Icon name="camera-line" />}>
          {slot}
        </Button>
      </TakePhoto>
    </div>
  );
  if (!photos.length && !queued.length && !toTake.length)
    return <Typography.Text type="secondary">{t('noPhotos')}</Typography.Text>;
  return (
    <div className={styles.photos}>
      {toTake.map(slotOf)}
      <Image.PreviewGroup>
        {queued.map((photo) => (
          <Queued key={photo.key} photo={photo} />
        ))}
        {photos.map(figureOf)}
      </Image.PreviewGroup>
      {dialog.element}
    </div>
  );
}

export function Photos({ order }: StepProps): ReactNode {
  const t = useText();
  const add = useMayAdd(order) && (
    <TakePhoto id={order.id}>
      <Button icon={<Icon name="camera-line" />}>
        {t(order.terms.photoSlots.length ? 'otherPhotos' : 'addPhoto')}
      </Button>
    </TakePhoto>
  );
  return (
    <Card role="region" aria-label={t('photos')} title={t('photos')} extra={add}>
      <PhotoGrid order={order} />
    </Card>
  );
}
