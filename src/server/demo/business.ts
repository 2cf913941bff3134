import { addDays, dayOf } from '../../calendar/business-time';
import { addMonths, monthOf } from '../../calendar/months';
import { exampleTerms } from '../../contract/clients/example-terms';
import type { RateCard } from '../../contract/firms/firms';
import { saveClient } from '../features/clients/edit';
import { adjustSheet, freezeSheet, markSheetPaid } from '../features/firm-pay/settle';
import { saveFirm, saveRateCard } from '../features/firms/edit';
import { saveElectrician } from '../features/firms/electricians';
import { allFirms } from '../features/firms/queries';
import { receiveDevices } from '../features/stock/edit';
import type { Change } from '../kernel/change';
import { diceFor } from './dice';
import type { Household } from './households';

// The demo's two car makers, and its installer firms with their electricians and stock. All are invented.

const RATES: RateCard = {
  installFen: 60_000,
  moveFen: 45_000,
  repairFen: 12_000,
  extrasPercent: 80,
  onTimeFen: 3000,
  firstPassFen: 2000,
  lateDayFen: 2000,
  returnFen: 5000,
};
const ELECTRICIANS = ['韩立', '邹凯', '彭涛', '姜伟', '田野', '贺军', '龚磊', '黎明', '邱波', '侯斌', '汤勇', '文杰'];

/** Returns the two makers' ids. */
export async function addClients(change: Change): Promise<number[]> {
  const usual = exampleTerms('zh');
  const first = await saveClient(change, {
    ...usual,
    name: '青岚汽车',
    photoSlots: ['布线', '序列号', '接地', '人桩合影', '试充', '安装确认单'],
  });
  const second = await saveClient(change, {
    ...usual,
    name: '远舟汽车',
    packageM: 40,
    deviceYears: 3,
    installDays: 10,
    photoSlots: ['布线', '铭牌', '接地', '试充'],
  });
  return [first.id, second.id];
}

/** Two piles in three came with a car of one of the makers. The others are the operator's own customers'. */
export function clientOf(clientIds: number[], { code }: Pick<Household, 'code'>): number | undefined {
  return diceFor(`client ${code}`).pick([...clientIds, undefined]);
}

/** Makes each installer's department a firm, which serves the cities of its piles. */
export async function addFirms(
  change: Change,
  installerIds: Map<string, number>,
  households: Household[],
): Promise<void> {
  const today = dayOf(change.atMs, change.zone);
  for (const [index, [name, departmentId]] of [...installerIds].entries()) {
    const territory = households
      .filter(({ installer }) => installer === name)
      .map(({ regionCode }) => `${regionCode.slice(0, 4)}00`);
    const dice = diceFor(`firm ${name}`);
    const crew = [0, 1].map((place) => ELECTRICIANS[(index * 2 + place) % ELECTRICIANS.length] ?? '');
    const contacts = [{ name: crew[0] ?? '', duty: '负责人', phone: `1390000${9200 + index}` }];
    const { id: firmId } = await saveFirm(change, { departmentId, territory, contacts });
    await saveRateCard(change, { ...RATES, id: firmId, installFen: dice.pick([55_000, 60_000, 68_000]) });
    for (const [place, electrician] of crew.entries()) {
      // One certificate has run out, and one is about to.
      const daysLeft = place === 1 && index < 2 ? [12, -5][index] : 300 + index * 90;
      const certificate = { certificateCode: `DEMO-${dice.digits(8)}`, validUntil: addDays(today, daysLeft ?? 0) };
      await saveElectrician(change, { firmId, name: electrician, ...certificate });
    }
    await addStock(change, firmId, 100 * (index + 1), 4);
  }
  await addStock(change, undefined, 0, 12);
}

async function addStock(change: Change, firmId: number | undefined, first: number, total: number): Promise<void> {
  const codes = Array.from({ length: total }, (_, index) => `KC${String(first + index + 1).padStart(4, '0')}`);
  await receiveDevices(change, { codes, firmId, model: 'Nest 7', protocol: 'ocpp1.6', ratedKw: 7 });
}

/** Last month's sheets are frozen, and the first firm's is paid. */
export async function addSheets(change: Change): Promise<void> {
  const month = addMonths(monthOf(change.atMs, change.zone), -1);
  for (const [index, { id: firmId }] of (await allFirms(change.tx).orderBy('firms.id').execute()).entries()) {
    if (!index) await adjustSheet(change, { firmId, month, kind: 'bonus', amountFen: 20_000, reason: '车主来电表扬' });
    await freezeSheet(change, { firmId, month });
    if (!index) await markSheetPaid(change, { firmId, month, note: '银行转账' });
  }
}
