import { type Expression, type SqlBool, sql } from 'kysely';
import type * as api from '../../../../contract/corrections/repricing';
import type { Given } from '../../../../contract/kernel/endpoint';
import { sameRates } from '../../../../pricing/compare-rates';
import type { Rates } from '../../../../pricing/tariff';
import { demand, refuseLimited, type Scope, SYSTEM } from '../../../kernel/actor';
import { ordersWithinDays } from '../../../kernel/dated';
import { findRecord } from '../../../kernel/records';
import { fieldRefusal, Refusal, referred, required } from '../../../kernel/refusal';
import type { View } from '../../../kernel/view';
import { mayRead } from '../../../kernel/visibility';
import { allOf, equals } from '../../../platform/db/conditions';
import type { Db, Row } from '../../../platform/db/database';
import { namedPile } from '../../piles/find';
import { ratesIn } from '../../tariffs/edit';
import { ratesOf, versionAt, versionsOf } from '../../tariffs/versions';

type Request = Given<typeof api.previewReprice>;
type Asker = Pick<View, 'db' | 'actor'>;

/** Which orders a repricing covers, and the prices that it mends. */
export interface Choice {
  from: string;
  to: string;
  tariffId?: number | undefined;
  mend?: { versionId: number; rates: Rates } | undefined;
}

/** A request as it is stored. Two that are equal ask for the same. */
export type Plan = Pick<Row<'repricings'>, 'request' | 'scope' | 'pileId' | 'toTariffId' | 'names' | 'basis'>;

export function choiceOf({ request }: Plan): Choice {
  return JSON.parse(request);
}

export function coveredBy(plan: Plan): Expression<SqlBool> {
  const { from, to, tariffId, mend } = choiceOf(plan);
  const scope: Scope = JSON.parse(plan.scope);
  // A version that was mended before has the same beginning, and may still have orders.
  const versions = mend
    ? sql`"tariffId" = ${tariffId} and "fromMs" = (select "fromMs" from "tariffVersions" where id = ${mend.versionId})`
    : sql`"tariffId" = ${tariffId}`;
  return allOf(
    mayRead.orders({ ...SYSTEM, scope }),
    ordersWithinDays({ from, to }),
    equals('orders.pileId', plan.pileId ?? undefined),
    tariffId === undefined
      ? undefined
      : sql`orders."tariffVersionId" in (select id from "tariffVersions" where ${versions})`,
  );
}

export async function countCovered(db: Db, plan: Plan): Promise<number> {
  const counted = db.selectFrom('orders').select(sql<number>`count(*)`.as('count'));
  return (await counted.where(coveredBy(plan)).executeTakeFirstOrThrow()).count;
}

async function mendOf(
  { db, actor }: Asker,
  { tariffId, toTariffId, pileCode, mendVersionId, periods, seasons, tiers }: Request,
): Promise<Choice['mend']> {
  if (mendVersionId === undefined) {
    if (periods || seasons || tiers) throw required('mendVersionId');
    return undefined;
  }
  if (!periods) throw required('periods');
  demand(actor, 'write:tariff');
  if (tariffId === undefined) throw required('tariffId');
  refuseLimited(actor, {
    zh: '更正电价影响所有部门，只限本部门的账号不能操作',
    en: 'Mending a price affects every department, so an account that is limited to one cannot do it',
  });
  if (pileCode || (toTariffId ?? tariffId) !== tariffId) {
    throw fieldRefusal(pileCode ? 'pileCode' : 'toTariffId', 'invalidInput', {
      zh: '更正电价针对整个方案，不能同时填写此项',
      en: 'Mending a price is for the whole tariff, so leave this out',
    });
  }
  const versions = await versionsOf(db, tariffId);
  const version = referred(
    'mendVersionId',
    versions.find(({ id }) => id === mendVersionId),
  );
  if (version.fromMs > Date.now()) {
    throw fieldRefusal('mendVersionId', 'invalidInput', {
      zh: '此版本还没有生效，直接修改即可',
      en: 'This version has not begun: simply edit it',
    });
  }
  if (versionAt(versions, version.fromMs) !== version) {
    throw fieldRefusal(
      'mendVersionId',
      'staleEdit',
      { zh: '此版本已被更正过，请更正最新的那个', en: 'This version has been mended since: mend the newer one' },
      409,
    );
  }
  const rates = ratesIn({ periods, seasons, tiers }, ratesOf(version));
  if (!sameRates(rates, ratesOf(version))) return { versionId: version.id, rates };
  throw new Refusal(400, 'nothingToCorrect', {
    zh: '价格与这一版现有的相同',
    en: 'These are the prices that this version has now',
  });
}

/** Checks a request, and finds what it names. */
export async function planOf(asker: Asker, request: Request): Promise<Plan> {
  const { db, actor } = asker;
  const { from, to, pileCode, tariffId } = request;
  if (to < from)
    throw fieldRefusal('to', 'impossibleDate', { zh: '不能早于开始日期', en: 'Cannot be before the first day' });
  if (!pileCode && tariffId === undefined) {
    throw fieldRefusal('tariffId', 'required', {
      zh: '请选择电价方案，或填写桩编号',
      en: "Choose a tariff, or give a pile's code",
    });
  }
  const pile = pileCode ? await namedPile(db, actor, 'pileCode', pileCode) : undefined;
  const tariff = tariffId === undefined ? undefined : referred('tariffId', await findRecord(db, 'tariffs', tariffId));
  const toTariffId = request.toTariffId ?? tariffId ?? pile?.tariffId;
  if (!toTariffId)
    throw fieldRefusal('toTariffId', 'noTariff', {
      zh: '此桩没有电价方案，请选择一个',
      en: 'This pile has no tariff: choose one',
    });
  const toTariff = referred('toTariffId', await findRecord(db, 'tariffs', toTariffId));
  const choice: Choice = { from, to, tariffId, mend: await mendOf(asker, request) };
  return {
    request: JSON.stringify(choice),
    scope: JSON.stringify(actor.scope),
    pileId: pile?.id ?? null,
    toTariffId,
    names: JSON.stringify({
      pileCode: pile?.code ?? null,
      tariffName: tariff?.name ?? null,
      toTariffName: toTariff.name,
    }),
    basis: (await versionsOf(db, toTariffId)).map(({ id }) => id).join(),
  };
}
