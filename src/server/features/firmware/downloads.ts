import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import { MINUTE_MS } from '../../../calendar/business-time';
import type { Db } from '../../platform/db/database';
import { findStoredFile } from '../files/queries';

type Found = ReturnType<typeof findStoredFile>;

const KEPT_MS = MINUTE_MS;

/** Piles keep the last part of an address as the file's name, and take only ASCII. */
export function downloadAddress(baseUrl: string, token: string, fileName: string): string {
  return `${baseUrl}/firmware/${token}/${fileName.replace(/[^\w.-]/g, '_').slice(-60)}`;
}

/**
 * Gives the function that finds the image behind a pile's address, for as long as its campaign waits for that pile.
 * The piles of a wave fetch together, and share one copy in memory.
 */
export function imageDownloads(db: Db): (token: string) => Found {
  const loaded = new Map<string, Found>();
  return async (token) => {
    const sent = await db
      .selectFrom('campaignPiles')
      .innerJoin('campaigns', 'campaigns.id', 'campaignPiles.campaignId')
      .innerJoin('firmwareImages', 'firmwareImages.id', 'campaigns.imageId')
      .select('fileId')
      .where(/^\w+$/.test(token) ? sql<SqlBool>`token = ${token}` : sql<SqlBool>`1 = 0`)
      .where('state', '=', 'sent')
      .where(sql<SqlBool>`"sentAtMs" + "returnMinutes" * ${sql.lit(MINUTE_MS)} > ${Date.now()}`)
      .executeTakeFirst();
    const fileId = sent?.fileId;
    if (!fileId) return undefined;
    if (!loaded.has(fileId)) {
      loaded.set(fileId, findStoredFile(db, fileId));
      setTimeout(() => loaded.delete(fileId), KEPT_MS).unref();
    }
    return loaded.get(fileId);
  };
}
