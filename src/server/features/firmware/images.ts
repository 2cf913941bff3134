import { createHash } from 'node:crypto';
import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import type { z } from 'zod';
import { withoutCredentials } from '../../../contract/commands/maintenance-requests';
import type * as api from '../../../contract/firmware/images';
import { type FirmwareImage, ImageFields } from '../../../contract/firmware/images';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Actor } from '../../kernel/actor';
import { refuseClients } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { unaudited } from '../../kernel/change';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { deleteRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal, found } from '../../kernel/refusal';
import type { Upload } from '../../kernel/upload';
import { validate } from '../../kernel/validate';
import type { View } from '../../kernel/view';
import { allOf, contains } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { deleteStoredFiles, storeFile } from '../files/store';
import { checkSeesAllPiles } from './queries';
import { UNENDED } from './tables';

type Image = Row<'firmwareImages'>;

function visibleImages(db: Db, { clientId }: Actor) {
  const mayBeSeen = clientId !== null && sql<SqlBool>`coalesce("clientId", ${clientId}) = ${clientId}`;
  return db.selectFrom('firmwareImages').selectAll().where(allOf(mayBeSeen));
}

export function findImage(db: Db, actor: Actor, id: number): Promise<Image | undefined> {
  return visibleImages(db, actor).where('id', '=', id).executeTakeFirst();
}

export function listImages({ db, actor }: View, input: Given<typeof api.listImages>): Promise<Page<FirmwareImage>> {
  return paginate(visibleImages(db, actor).where(allOf(input.model && contains('model', input.model))), input, {
    newestFirst: ['id'],
    show: (row) => ({
      ...row,
      ftpUrl: row.ftpUrl && withoutCredentials(row.ftpUrl),
      signed: row.signature !== null,
      createdAt: isoOf(row.createdAtMs),
    }),
  });
}

/** Without a file, the image is only on the FTP server that `fields` names. */
export async function addImage(
  change: Change,
  fields: z.output<typeof ImageFields>,
  file?: Omit<Upload, 'fields'>,
): Promise<Image> {
  const { tx, actor, atMs } = change;
  const { model, firmware } = fields;
  const twins = visibleImages(tx, actor).where('model', '=', model).where('firmware', '=', firmware);
  if (await twins.executeTakeFirst()) {
    const text = {
      zh: '此型号已有这个版本的固件，请先删除它',
      en: 'This model has an image of this version. Delete that first',
    };
    throw fieldRefusal('firmware', 'imageExists', text, 409);
  }
  const sha256 = file && createHash('sha256').update(file.bytes).digest('hex');
  const stored = file && (await storeFile(tx, null, file, atMs));
  const kept = { fileId: stored?.id, fileName: stored?.name, size: stored?.size, sha256 };
  change.audit({ subject: `${model} ${firmware}`, detail: { size: kept.size } });
  const values = { ...fields, ...kept, clientId: actor.clientId, createdBy: actor.name };
  // The file's id and the address's password are secrets.
  return saveRecord(unaudited(change), 'firmwareImages', { before: undefined }, values);
}

export function uploadImage(change: Change, { fields, ...file }: Upload): Promise<Image> {
  return addImage(change, validate(ImageFields, fields), file);
}

export async function deleteImages(change: Change, ids: number[]): Promise<void> {
  const { tx, actor } = change;
  for (const id of new Set(ids)) {
    const { model, firmware, clientId, fileId } = found(await findImage(tx, actor, id));
    if (clientId === null) refuseClients(actor);
    const campaigns = tx.selectFrom('campaigns').select('id').where('imageId', '=', id);
    const ended = campaigns.where('status', 'not in', UNENDED);
    for (const campaign of await ended.execute()) await checkSeesAllPiles(change, campaign.id);
    await tx.deleteFrom('campaignPiles').where('campaignId', 'in', ended).execute();
    await tx.deleteFrom('campaigns').where('id', 'in', ended).execute();
    const name = `${model} ${firmware}`;
    await deleteRecord(change, 'firmwareImages', { id, name, subject: name }, [
      { table: 'campaigns', column: 'imageId', what: { zh: '未结束的升级', en: 'campaigns that have not ended' } },
    ]);
    await deleteStoredFiles(tx, fileId ? [fileId] : []);
  }
}
