import { SECRET_SETTING, withoutCredentials } from '../../../../contract/commands/maintenance-requests';
import { inChunks } from '../../../platform/db/chunks';
import { bit } from '../../../platform/db/columns';
import type { Db } from '../../../platform/db/database';
import type { ReportedSetting } from '../../../protocols/port';

/** A full device model has several hundred. */
const MAX_SETTINGS = 2000;

export async function storeSettings(tx: Db, pileId: number, settings: ReportedSetting[]): Promise<void> {
  const known = await tx.selectFrom('pileSettings').select('name').where('pileId', '=', pileId).execute();
  const names = new Set(known.map(({ name }) => name));
  const readAtMs = Date.now();
  const rows = [...new Map(settings.map((setting) => [setting.name, setting])).values()]
    .filter(({ name }) => names.has(name) || (names.size < MAX_SETTINGS && names.add(name)))
    .map(({ name, value, readOnly }) => ({
      pileId,
      name,
      value: value === null || SECRET_SETTING.test(name) ? null : withoutCredentials(value),
      readOnly: bit(readOnly),
      readAtMs,
    }));
  for (const chunk of inChunks(rows)) {
    await tx
      .insertInto('pileSettings')
      .values(chunk)
      .onConflict((conflict) =>
        conflict.columns(['pileId', 'name']).doUpdateSet(({ ref }) => ({
          value: ref('excluded.value'),
          readOnly: ref('excluded.readOnly'),
          readAtMs,
        })),
      )
      .execute();
  }
}
