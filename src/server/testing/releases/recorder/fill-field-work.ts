import { upload } from '../../test-files';
import type { Caller } from './caller';
import { dayFromNow, type Fleet } from './fill-charging';
import { smallPhoto } from './fill-office';

/** A pile's life from its installation to a swap and a transfer, after which its first owner is erased. */
export async function fillFieldWork(
  admin: Caller,
  { guestId, tariffId }: Fleet,
  { departmentId, fitterId }: { departmentId: number; fitterId: number },
): Promise<void> {
  await admin.post('/workOrderRule/doEdit', { packageM: 25, fenPerMetre: 5500, deviceYears: 3, worksYears: 2 });
  const site = { regionCode: '420111', address: '望湖路3号 车位 A-12', parking: 'underground', hasConsent: true };
  const applicant = { contactName: '苏见山', phone: '13900000031', vin: 'LGXCE4CB2P0000002', skipVinCheck: true };
  const { id } = await admin.post('/workOrder/openInstallation', { ...site, ...applicant });
  const dispatch = { departmentId, assigneeId: fitterId, deadline: dayFromNow(7) };
  await admin.post('/workOrder/dispatch', { id, ...dispatch });
  await admin.post('/workOrder/survey', { id, supply: 'newMeter', cableM: 32, note: '沿桥架走线' });
  await admin.post('/workOrder/addPhoto', upload(await smallPhoto('orange'), { id }, 'site.png'));
  await admin.post('/workOrder/install', { id, pileCode: 'FITTED', cableM: 33.5, gridAccount: '4201000031' });
  await admin.post('/workOrder/accept', { id, earthOhm: 1.8, leakagePassed: true, trialPassed: true });
  await admin.post('/pile/swap', { code: 'FITTED', closingWh: 9000, openingWh: 100, serialNumber: 'SN-2' });

  const repair = await admin.post('/workOrder/openRepair', {
    pileCode: 'FITTED',
    cover: 'works',
    description: '线管松动',
  });
  await admin.post('/workOrder/dispatch', { id: repair.id, ...dispatch });
  await admin.post('/workOrder/comment', { id: repair.id, note: '周六上门' });

  const sellerId = await admin.add('owner', { name: '顾南枝', phone: '13900000041' });
  await admin.add('card', { tag: 'D4E5F6A7', ownerId: sellerId });
  await admin.add('pile', { code: 'SOLD', protocol: 'ocpp1.6', ratedKw: 7, ownerId: sellerId, tariffId });
  await admin.post('/pile/transfer', { code: 'SOLD', toOwnerId: guestId, closingWh: 52_000, reason: '卖房' });
  await admin.post('/owner/erase', { id: sellerId, reason: '本人要求' });
}
