import type { Generated } from 'kysely';
import type { NoticeKind } from '../../../contract/accounts/notices';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit, Editable, JsonText } from '../../platform/db/columns';

export type SessionEnd = 'passwordChanged' | 'secondFactorChanged' | 'disabled' | 'signedOutElsewhere' | 'idle';

interface AccountTables {
  departments: Editable & { parentId: number | null; name: string; position: Generated<number> };
  roles: Editable & {
    name: string;
    description: string | null;
    permissions: JsonText;
    /** The names of the pages left out of its menu. Those kept are not listed, so that a new page appears. */
    hiddenRoutes: Generated<JsonText>;
    /** Its users see only their own department's subtree. */
    limitedToDepartment: Generated<Bit>;
    needsSecondFactor: Generated<Bit>;
  };
  users: Editable & {
    username: string;
    passwordHash: string;
    displayName: string | null;
    phone: string | null;
    lastSignInAtMs: number | null;
    email: string | null;
    avatar: string | null;
    departmentId: number | null;
    clientId: number | null;
    disabled: Generated<Bit>;
    /** Null if the password is as old as the account, or older than this column. */
    passwordSetAtMs: number | null;
    /** Someone else chose the password. */
    passwordWasGiven: Generated<Bit>;
    /** As last judged, when it was set or used to sign in. */
    passwordIsWeak: Generated<Bit>;
    /** When it was last enabled again, from which it may go stale anew. */
    enabledAtMs: number | null;
  };
  secondFactors: {
    userId: number;
    /** In base32. Null until a first one is confirmed. */
    secret: string | null;
    /** Shown for enrolling, and not confirmed yet. */
    offeredSecret: string | null;
    /** The time step of the last code that was taken. No code is good twice. */
    lastStep: Generated<number>;
    recoveryHashes: Generated<JsonText>;
    enrolledAtMs: number | null;
  };
  /** Someone whom the OpenID provider has vouched for, and whose second factor is awaited. */
  signInTickets: { hash: string; userId: number; expiresAtMs: number };
  /** Kept so that a device can be told why it was signed out. */
  endedTokens: { hash: string; why: SessionEnd; atMs: number };
  userRoles: { userId: number; roleId: number };
  /** One sign-in on one device. It outlives its tokens, which are replaced every half hour. */
  sessions: {
    id: Generated<number>;
    userId: number;
    createdAtMs: number;
    ip: string;
    userAgent: string;
    /** Kept up only while the policy signs idle people out. */
    activeAtMs: number | null;
  };
  tokens: { hash: string; sessionId: number; issuedAtMs: number; replacedAtMs: number | null };
  notices: {
    id: Generated<number>;
    userId: number;
    kind: NoticeKind;
    /** Both languages. */
    text: JsonText;
    /** A route of the console. */
    link: string | null;
    atMs: number;
  };
  apiKeys: Editable & {
    name: string;
    keyHash: string;
    /** The key's last characters, to tell it by. */
    ending: string;
    /** The Admin who answers for it. */
    userId: number;
    roleId: number;
    departmentId: number | null;
    clientId: number | null;
    /** Its last day in business time, and the instant at which that day ends. */
    validUntil: string | null;
    expiresAtMs: number | null;
    lastUsedAtMs: number | null;
  };
  /** Identities at an OpenID provider that may sign in as one of our accounts. */
  linkedAccounts: {
    id: Generated<number>;
    userId: number;
    issuer: string;
    subject: string;
    label: string;
    createdAtMs: number;
  };
  phoneCodes: { phone: string; code: string; expiresAtMs: number };
}

declare module '../../platform/db/database' {
  interface Tables extends AccountTables {}
}

export const accountTopics: TopicsOf<AccountTables> = {
  departments: 'departmentManagement',
  roles: 'roleManagement',
  // Every sign-in writes to `users`, so these hints come from the endpoint's path or from the action.
  users: null,
  userRoles: null,
  sessions: null,
  tokens: null,
  secondFactors: 'userManagement',
  signInTickets: null,
  endedTokens: null,
  notices: 'notice',
  apiKeys: 'apiKey',
  linkedAccounts: null,
  phoneCodes: null,
};
