import type { Generated } from 'kysely';
import type { NoticeKind } from '../../../contract/accounts/notices';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit, Editable, JsonText } from '../../platform/db/columns';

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
    disabled: Generated<Bit>;
  };
  userRoles: { userId: number; roleId: number };
  /** One sign-in on one device. It outlives its tokens, which are replaced every half hour. */
  sessions: { id: Generated<number>; userId: number; createdAtMs: number; ip: string; userAgent: string };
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
  notices: 'notice',
  apiKeys: 'apiKey',
  linkedAccounts: null,
  phoneCodes: null,
};
