import { DAY_MS, HOUR_MS } from '../../../calendar/business-time';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/owner-app/sign-in';
import { refuseClients } from '../../kernel/actor';
import type { App } from '../../kernel/app';
import type { Change } from '../../kernel/change';
import { isoOf } from '../../kernel/lists';
import { withoutIdNumbers } from '../../kernel/masking';
import { findRecord } from '../../kernel/records';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import { allOf, hasValue } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { NO_PILES } from '../../platform/db/group-commit';
import { jsonFact } from '../../platform/db/installation';
import { smsRouteOf } from '../../platform/sms';
import { hashOf } from '../accounts/tokens';
import { addOwner } from '../owners/edit';
import { checkNotErased, findOwner } from '../owners/queries';
import { holdersOfPhone, spendOwnerCode } from './codes';
import { pileThatAdmits } from './doorways';
import { appRules, demandAppOn } from './rules';
import type { Visit } from './sessions';
import { endOwnerSessions, newSecret, openOwnerSession, resumeWechatSession } from './sessions';
import { openidFor, wechatSignInUrl } from './wechat';

const LINK_LIFE_MS = DAY_MS;
const TICKET_LIFE_MS = HOUR_MS;

/** Set by the demo. */
export const exampleOwners = jsonFact<{ role: 'host' | 'guest'; ownerId: number }[]>('ownerAppExamples');

export async function aboutTheApp({ settings, zone }: App, db: Db): Promise<OutputOf<typeof api.about>> {
  const { isOn, servicePhone } = await appRules(db);
  const examples = [];
  for (const { role, ownerId } of (settings.demo && (await exampleOwners.read(db))) || []) {
    const number = (await findRecord(db, 'owners', ownerId))?.phone;
    if (number) examples.push({ role, number });
  }
  const hasSms = settings.demo || !!smsRouteOf(settings);
  return { isOn, servicePhone, hasSms, examples, timeZone: zone, wechatUrl: wechatSignInUrl(settings) };
}

async function issuePass(
  tx: Db,
  holder: { ownerId: number } | { openid: string },
  expiresAtMs: number,
): Promise<string> {
  const secret = newSecret();
  await tx
    .insertInto('ownerPasses')
    .values({ ...holder, hash: hashOf(secret), expiresAtMs })
    .execute();
  return secret;
}

/** The owner or the WeChat user that a pass stood for. */
async function spendPass<Holder extends 'ownerId' | 'openid'>(
  { tx, atMs }: Change,
  holder: Holder,
  secret: string | undefined,
): Promise<Row<'ownerPasses'>[Holder] | null> {
  const pass = tx
    .deleteFrom('ownerPasses')
    .where('hash', '=', hashOf(secret ?? ''))
    .where('expiresAtMs', '>', atMs);
  return (
    (
      await pass
        .where(allOf(hasValue(holder, true)))
        .returningAll()
        .executeTakeFirst()
    )?.[holder] ?? null
  );
}

/** A newcomer becomes a customer in the department of the pile that brought them, and of no car maker. */
async function addNewcomer(change: Change, { phone, pass, name }: Given<typeof api.signIn>): Promise<{ id: number }> {
  const pile = await pileThatAdmits(change.tx, phone, pass);
  if (!pile)
    throw new Refusal(403, 'noAccount', {
      zh: '此手机号没有登记，请联系客服',
      en: 'This phone is not registered. Call customer service',
    });
  if (!name)
    throw fieldRefusal('name', 'nameNeeded', {
      zh: '第一次使用，请填写您的称呼',
      en: 'You are new here. What should the host call you?',
    });
  return addOwner(change, { name: withoutIdNumbers(name), phone, departmentId: pile.departmentId });
}

/** For a code that `checkCode` has passed. */
export async function signInByCode(
  change: Change,
  visit: Visit,
  input: Given<typeof api.signIn>,
): Promise<{ token: string }> {
  await demandAppOn(change.tx);
  await spendOwnerCode(change.tx, input.phone, input.code);
  const { id: ownerId } = (await holdersOfPhone(change.tx, input.phone))[0] ?? (await addNewcomer(change, input));
  return openOwnerSession(change, visit, {
    ownerId,
    method: 'code',
    openid: await spendPass(change, 'openid', input.ticket),
  });
}

export async function signInByLink(
  change: Change,
  visit: Visit,
  input: Given<typeof api.linkSignIn>,
): Promise<{ token: string }> {
  await demandAppOn(change.tx);
  const ownerId = await spendPass(change, 'ownerId', input.secret);
  if (!ownerId)
    throw new Refusal(401, 'passExpired', {
      zh: '此链接已用过或已过期，请向客服再要一个',
      en: 'This link was used, or has expired. Ask customer service for another',
    });
  return openOwnerSession(change, visit, {
    ownerId,
    method: 'link',
    openid: await spendPass(change, 'openid', input.ticket),
  });
}

export async function signInByWechat(app: App, code: string): Promise<OutputOf<typeof api.wechatSignIn>> {
  await demandAppOn(app.db);
  const openid = await openidFor(app, code);
  return app.commit(async (tx) => {
    const token = await resumeWechatSession(tx, openid);
    return token
      ? { token, ticket: null }
      : { token: null, ticket: await issuePass(tx, { openid }, Date.now() + TICKET_LIFE_MS) };
  }, NO_PILES);
}

/** A client's account cannot, because an owner's app also shows what they have from other clients. */
async function ownerToLetIn({ tx, actor, audit }: Change, ownerId: number): Promise<Row<'owners'>> {
  refuseClients(actor);
  const owner = found(await findOwner(tx, actor, ownerId));
  audit({ subject: `#${ownerId}`, departmentIds: [owner.departmentId] });
  return owner;
}

export async function makeLink(
  change: Change,
  ownerId: number,
  baseUrl: string,
): Promise<{ url: string; expiresAt: string }> {
  const { tx, atMs } = change;
  checkNotErased(await ownerToLetIn(change, ownerId));
  await demandAppOn(tx);
  await tx.deleteFrom('ownerPasses').where('ownerId', '=', ownerId).execute();
  const secret = await issuePass(tx, { ownerId }, atMs + LINK_LIFE_MS);
  return { url: `${baseUrl}/app/#/link/${secret}`, expiresAt: isoOf(atMs + LINK_LIFE_MS) };
}

export async function signOwnerOut(
  change: Change,
  { ownerId, id }: { ownerId: number; id?: number | undefined },
): Promise<void> {
  await ownerToLetIn(change, ownerId);
  await endOwnerSessions(change.tx, ownerId, id);
}
