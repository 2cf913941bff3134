import { fieldRefusal, Refusal } from '../../kernel/refusal';
import { sameText } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { isReadOutAs } from '../../platform/db/read-out';
import { hasSim, isSameSim } from '../piles/device';
import { isInService } from '../piles/filters';
import { visiblePiles } from '../piles/find';
import { updatePile } from '../piles/store';
import { takenBy } from './new-piles';
import type { ImportContext, RowImporter } from './plan';
import type { DueDateRow } from './reading/due-dates';

async function pileOfRow(db: Db, { actor }: ImportContext, line: DueDateRow): Promise<Row<'piles'>> {
  const { code, iccid, serialNumber } = line;
  const [field, matches] =
    (code && (['code', sameText('code', code)] as const)) ||
    (iccid && (['iccid', hasSim(iccid)] as const)) ||
    (serialNumber && (['serialNumber', isReadOutAs(db, 'piles.serialNumber', serialNumber)] as const)) ||
    [];
  if (!field || !matches)
    throw new Refusal(400, 'required', {
      zh: '须有桩编号、ICCID 或序列号',
      en: 'it needs a pile code, an ICCID or a serial number',
    });
  const [pile, another] = await visiblePiles(db, actor).where(matches).where(isInService).limit(2).execute();
  if (another)
    throw fieldRefusal(field, 'codeTaken', {
      zh: '对应不止一台桩，请填写桩编号',
      en: 'Fits several piles: give the pile code',
    });
  if (pile) return pile;
  throw fieldRefusal(field, 'notFound', { zh: '没有与之对应的在用桩', en: 'Fits no pile in service' });
}

export const dueDateImporter: RowImporter<DueDateRow> = {
  async plan(db, context, line) {
    const { iccid, simExpiresOn, meterExpiresOn } = line;
    if (!simExpiresOn && !meterExpiresOn)
      throw new Refusal(400, 'required', { zh: '没有填写任何到期日', en: 'it has no date' });
    const before = await pileOfRow(db, context, line);
    if (iccid && before.iccid && !isSameSim(iccid, before.iccid)) {
      throw fieldRefusal('iccid', 'invalidInput', {
        zh: `此桩的 SIM 卡是 ${before.iccid}`,
        en: `This pile's SIM is ${before.iccid}`,
      });
    }
    const other =
      iccid &&
      !before.iccid &&
      (await db.selectFrom('piles').selectAll().where(hasSim(iccid)).where(isInService).executeTakeFirst());
    if (other) throw fieldRefusal('iccid', 'codeTaken', takenBy(context, other));
    const columns = { iccid: before.iccid ?? iccid, simExpiresOn, meterExpiresOn };
    if (Object.entries(columns).every(([name, value]) => !value || value === Reflect.get(before, name)))
      return { outcome: 'unchanged' };
    return { outcome: 'updated', store: (change) => updatePile(change, before, columns).then(() => ({})) };
  },
  unique: ['code', 'iccid', 'serialNumber'],
  show: (values) => ({ ...values }),
};
