// A photo is kept in the browser's own database until the server has it, so a lost signal or a reload loses none.

import { createStore, del, set, values } from 'idb-keyval';
import { create } from 'zustand';
import { addPhoto } from '../../../contract/work-orders/work-orders';
import { refetchTopics } from '../../kit/api/cache';
import { call } from '../../kit/api/client';
import { ApiError } from '../../kit/api/reply';
import { onSessionReset, useSession } from '../../kit/session';

export interface QueuedPhoto {
  /** The server stores a photo once for each key, so one whose reply was lost can be sent again. */
  key: string;
  userId: number | null;
  workOrderId: number;
  slot: string | undefined;
  picture: Blob;
  /** Why the server refused it. It then waits for its taker to discard it, or to take that photo again. */
  refusal?: string;
}

const LONGEST_SIDE_PX = 1920;
const RETRY_MS = 5000;

const stored = createStore('homepile', 'photos');

/** The signed-in account's photos that the server does not have yet. */
export const useQueuedPhotos = create<QueuedPhoto[]>(() => []);

async function load(): Promise<QueuedPhoto[]> {
  const own = (await values<QueuedPhoto>(stored)).filter(({ userId }) => userId === useSession.getState().id);
  useQueuedPhotos.setState(own, true);
  return own;
}

async function send(photo: QueuedPhoto): Promise<void> {
  const { key, workOrderId, slot, picture } = photo;
  const form = new FormData();
  for (const [name, value] of Object.entries({ id: workOrderId, slot, uploadKey: key }))
    if (value) form.set(name, String(value));
  form.set('file', picture, 'photo');
  try {
    await call(addPhoto, form, { quiet: true, background: true });
    await del(key, stored);
    refetchTopics(['workOrder']);
  } catch (error) {
    if (!(error instanceof ApiError) || ![400, 404, 409, 413].includes(error.status)) throw error;
    await set(key, { ...photo, refusal: error.fields?.file ?? error.fields?.slot ?? error.message }, stored);
  }
}

let sending: Promise<void> | undefined;
let retry: number | undefined;

async function sendAll(): Promise<void> {
  clearTimeout(retry);
  try {
    for (;;) {
      const next = (await load()).find(({ refusal }) => !refusal);
      if (!next) return;
      await send(next);
    }
  } catch {
    if (useQueuedPhotos.getState().length) retry = window.setTimeout(sendQueuedPhotos, RETRY_MS);
  } finally {
    sending = undefined;
  }
}

/** Sends what waits, one at a time, and resolves when all is sent or one has failed. It then tries again by itself. */
export function sendQueuedPhotos(): Promise<void> {
  sending ??= sendAll();
  return sending;
}

/** Redraws a photo smaller, so that it uploads over a car park's weak signal. This also drops its GPS position. */
async function shrink(photo: File): Promise<Blob> {
  const picture = await createImageBitmap(photo);
  const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(picture.width, picture.height));
  const canvas = new OffscreenCanvas(Math.round(picture.width * scale), Math.round(picture.height * scale));
  canvas.getContext('2d')?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
}

export async function queuePhoto(workOrderId: number, slot: string | undefined, file: File): Promise<void> {
  // Keys sort by time, and so photos are sent in the order of taking.
  const key = `${Date.now()}-${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
  // A file that the browser cannot decode is sent unchanged, and the server decides whether it is a photo.
  const picture = await shrink(file).catch(() => file);
  await set(key, { key, userId: useSession.getState().id, workOrderId, slot, picture } satisfies QueuedPhoto, stored);
  for (const earlier of useQueuedPhotos.getState())
    if (earlier.refusal && slot && earlier.slot === slot && earlier.workOrderId === workOrderId)
      await del(earlier.key, stored);
  await load();
  void sendQueuedPhotos();
}

export async function discardPhoto({ key }: QueuedPhoto): Promise<void> {
  await del(key, stored);
  await load();
}

onSessionReset(() => useQueuedPhotos.setState([], true));
