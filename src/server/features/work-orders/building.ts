import { dayOf } from '../../../calendar/business-time';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Phase } from '../../../contract/supplies/supplies';
import type * as api from '../../../contract/work-orders/work-order-steps';
import type { EventFacts } from '../../../contract/work-orders/work-orders';
import { centimetres, extraCableFen } from '../../../pricing/cable';
import type { Change } from '../../kernel/change';
import { fieldRefusal, referred, required } from '../../kernel/refusal';
import type { Row } from '../../platform/db/database';
import { electriciansOf } from '../firms/electricians';
import { extrasOf, priceExtras, termsOfWork, totalFenOf } from './extras';
import { pileToInstall } from './mounting';
import { demandPhotos } from './photos';
import { cableFen } from './queries';
import { chooseSupply, putOnSupply } from './shared-supply';
import { handedIn, readyFor, takeStep } from './store';

type WorkOrder = Row<'workOrders'>;

export async function recordSurvey(
  change: Change,
  input: Given<typeof api.recordSurvey>,
): Promise<{ quoteFen: number; phase: Phase | null }> {
  const { id, supply, cableM, note } = input;
  const order = await readyFor(change, id, 'survey');
  const terms = await termsOfWork(change.tx, order);
  const { fenPerMetre } = terms;
  const [surveyedCm, packageCm] = [centimetres(cableM), centimetres(terms.packageM)];
  const extras = priceExtras(terms, input.extras ?? []);
  const quotedExtrasFen = totalFenOf(extras);
  const quoteFen = extraCableFen(surveyedCm, packageCm, fenPerMetre) + quotedExtrasFen;
  const quote = { surveyedCm, packageCm, fenPerMetre, quotedExtrasFen, extras: JSON.stringify(extras) };
  const past = { appointmentAtMs: null, contactDueAtMs: null, surveyDueAtMs: null };
  const wiring = await chooseSupply(change, order, input.supplyId);
  await takeStep(change, order, 'survey', {
    values: { supply, ...quote, ...past, ...wiring },
    facts: { cableM, quoteFen },
    note,
  });
  return { quoteFen, phase: wiring.phase };
}

/** Who did the work, as the history keeps it. A firm with no electrician on record names none. */
async function electricianFacts(
  { tx, zone, atMs }: Change,
  { firmId }: WorkOrder,
  id: number | undefined,
): Promise<EventFacts> {
  const staff = await electriciansOf(tx, firmId);
  if (!id && !staff.length) return {};
  if (!id) throw required('electricianId');
  const { name, certificateCode, validUntil } = referred(
    'electricianId',
    staff.find((each) => each.id === id),
  );
  if (validUntil >= dayOf(atMs, zone)) return { electrician: name, certificateCode };
  const text = {
    zh: `${name} 的电工证已于 ${validUntil} 到期`,
    en: `The certificate of ${name} ran out on ${validUntil}`,
  };
  throw fieldRefusal('electricianId', 'certificateExpired', text, 409);
}

export async function recordInstallation(
  change: Change,
  input: Given<typeof api.recordInstallation>,
): Promise<{ password: string | undefined }> {
  const { id, cableM, gridAccount, note, cableMake, breaker, earthOhm, leakagePassed } = input;
  const order = await readyFor(change, id, 'install');
  if (order.supply === 'newMeter' && !gridAccount && !order.gridAccount) {
    throw fieldRefusal('gridAccount', 'required', {
      zh: '新装电表须填写电网户号',
      en: 'A new meter needs its grid account',
    });
  }
  const terms = await termsOfWork(change.tx, order);
  const electrician = await electricianFacts(change, order, input.electricianId);
  const extras = input.extras ? priceExtras(terms, input.extras) : extrasOf(order);
  const { pile, password } = await pileToInstall(change, order, input);
  await demandPhotos(change.tx, id, terms);
  const laidCm = centimetres(cableM);
  const feeFen = cableFen(order, laidCm) + totalFenOf(extras);
  const report = {
    cableMake: cableMake ?? undefined,
    breaker: breaker ?? undefined,
    earthOhm: earthOhm ?? undefined,
    leakagePassed,
  };
  await putOnSupply(change, order, pile.id);
  await takeStep(change, order, 'install', {
    values: {
      pileId: pile.id,
      gridAccount,
      laidCm,
      feeFen,
      extras: JSON.stringify(extras),
      ...handedIn(order, change.atMs),
    },
    facts: { pileCode: pile.code, cableM, feeFen, ...electrician, ...report, madeKey: password ? true : undefined },
    note,
  });
  return { password };
}
