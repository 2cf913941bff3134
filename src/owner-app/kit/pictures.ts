import { ApiError } from './api';
import { t } from './device';

const LONGEST_SIDE_PX = 1600;

/** A form with the picture made small enough for a weak signal. Drawing it anew also drops where it was taken. */
export async function formWith(picture: File, fields: Record<string, string> = {}): Promise<FormData> {
  const image = await createImageBitmap(picture).catch(() => {
    throw new ApiError(t(`“${picture.name}”不是能读取的图片`, `"${picture.name}" is not a picture that can be read`));
  });
  const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(image.width, image.height));
  const canvas = Object.assign(document.createElement('canvas'), {
    width: Math.ceil(image.width * scale),
    height: Math.ceil(image.height * scale),
  });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  // JPEG would turn a code's clear background black.
  pen.fillStyle = '#fff';
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  const small = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/jpeg', 0.85));
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  form.set('file', small ?? picture, 'picture.jpg');
  return form;
}
