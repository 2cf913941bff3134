import type { Generated } from 'kysely';
import type { NoticeKind } from '../../../contract/accounts/notices';
import type { Bit, Editable, JsonText } from './columns';

export interface AccountTables {
  /** Facts about this installation, such as whether it is a demo. */
  installation: { name: string; value: string };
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
  systemLog: {
    id: Generated<number>;
    atMs: number;
    account: string;
    ip: string;
    /** The path of the endpoint. */
    action: string;
    /** The HTTP status of the reply. */
    status: number;
    /** What was acted on, in a word that a person knows it by. */
    subject: string | null;
    detail: JsonText | null;
  };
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
}
