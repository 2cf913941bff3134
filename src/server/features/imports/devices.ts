import type { Text } from '../../../contract/kernel/text';
import { unaudited } from '../../kernel/change';
import { fieldRefusal } from '../../kernel/refusal';
import { sameText } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { addDevice, checkLabels, updateDevice } from '../stock/store';
import { idNamed } from './named';
import { checkCodeFits } from './new-piles';
import type { ImportContext, Plan, RowImporter } from './plan';
import type { DeviceRow } from './reading/devices';

const NEEDED: Text = { zh: '新设备必须填写', en: 'A new device needs this' };
const HOLDER_KEPT: Text = {
  zh: '导入不会更改已入库设备的持有方，请在库存页面领用或退回',
  en: 'An import never moves a device that is in stock already. Issue or return it on the stock page',
};

function columnsOf({ clients, firms }: ImportContext, { client, firm, ratedKw, ...line }: DeviceRow) {
  return {
    ...line,
    ratedW: ratedKw && Math.round(ratedKw * 1000),
    clientId: idNamed('client', clients, client),
    firmId: idNamed('firm', firms, firm),
  };
}

async function planKnown(
  db: Db,
  { firmId, code: _, ...columns }: ReturnType<typeof columnsOf>,
  before: Row<'devices'>,
): Promise<Plan> {
  const notes = firmId && firmId !== before.firmId ? [{ field: 'firm', text: HOLDER_KEPT }] : [];
  const changed = Object.entries(columns).filter(
    ([name, value]) => value !== undefined && value !== Reflect.get(before, name),
  );
  if (!changed.length) return { outcome: 'unchanged', notes };
  if (before.state === 'installed')
    throw fieldRefusal('code', 'inUse', {
      zh: '此设备已经安装，请在充电桩页面修改',
      en: "This device is installed. Change it on its pile's page",
    });
  const after = { ...before, ...Object.fromEntries(changed) };
  checkCodeFits(after.code, after.protocol);
  await checkLabels(db, 'code', after);
  return {
    outcome: 'updated',
    notes,
    store: (change) => updateDevice(unaudited(change), before, Object.fromEntries(changed)).then(() => ({})),
  };
}

export const deviceImporter: RowImporter<DeviceRow> = {
  async plan(db, context, line) {
    const columns = columnsOf(context, line);
    const before = await db.selectFrom('devices').selectAll().where(sameText('code', line.code)).executeTakeFirst();
    if (before) return planKnown(db, columns, before);
    const { protocol, ratedW } = columns;
    if (!protocol) throw fieldRefusal('protocol', 'required', NEEDED);
    if (!ratedW) throw fieldRefusal('ratedKw', 'required', NEEDED);
    checkCodeFits(line.code, protocol);
    await checkLabels(db, 'code', { ...line, protocol });
    return {
      outcome: 'added',
      store: (change) => addDevice(change, { ...columns, protocol, ratedW, state: 'inStock' }).then(() => ({})),
    };
  },
  unique: ['code', 'serialNumber'],
  show: (values) => ({ ...values }),
};
