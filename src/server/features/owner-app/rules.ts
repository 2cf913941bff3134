import { sql } from 'kysely';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/owner-app/staff';
import type { AppRules } from '../../../contract/owner-app/staff';
import type { App } from '../../kernel/app';
import type { Change } from '../../kernel/change';
import { Refusal } from '../../kernel/refusal';
import type { Db } from '../../platform/db/database';
import { jsonFact } from '../../platform/db/installation';
import { smsRouteOf } from '../../platform/sms';

const stored = jsonFact<Partial<AppRules>>('ownerApp');

/** Off, because a store from before the app must not open to its customers by itself. */
const DEFAULTS: AppRules = { isOn: false, platformPercent: 10, unpaidLimitFen: 20_000, servicePhone: null };

export async function appRules(db: Db): Promise<AppRules> {
  return { ...DEFAULTS, ...(await stored.read(db)) };
}

export function switchAppOn(tx: Db): Promise<void> {
  return stored.write(tx, { isOn: true });
}

export async function saveAppRules({ tx, audit }: Change, input: Given<typeof api.editAppRules>): Promise<void> {
  const given = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== undefined));
  await stored.write(tx, { ...(await appRules(tx)), ...given });
  audit({ detail: given });
}

export async function demandAppOn(db: Db): Promise<void> {
  if ((await appRules(db)).isOn) return;
  throw new Refusal(403, 'appOff', { zh: '车主端尚未开通', en: "The owners' app is not switched on" });
}

export async function getAppRules({ db, settings }: App, baseUrl: string): Promise<OutputOf<typeof api.getAppRules>> {
  const users = db.selectFrom('appUsers').select(sql<number>`count(*)`.as('userCount'));
  return {
    ...(await appRules(db)),
    ...(await users.executeTakeFirstOrThrow()),
    url: `${baseUrl}/app/`,
    sms: settings.demo ? 'demo' : (smsRouteOf(settings) ?? null),
    hasWechatSignIn: !!settings.wechatAppId,
    hasWechatNotices: !!settings.wechatTemplate,
  };
}
