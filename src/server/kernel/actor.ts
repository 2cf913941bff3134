import type { Access, Grants } from '../../contract/kernel/access';
import { mayCall } from '../../contract/kernel/access';
import type { Text } from '../../contract/kernel/text';
import { forbidden, Refusal } from './refusal';

/** The departments whose records someone may see. */
export type Scope = 'everything' | readonly number[];

export interface Rights extends Grants {
  admin: boolean;
  roles: string[];
  permissions: string[];
  scope: Scope;
  /** Set for a car maker's account, which sees only that client's records within its scope. */
  clientId: number | null;
  /** Set for the people of an installer firm. */
  firmId: number | null;
}

/** The request through which someone acts. */
export interface Origin {
  /** The path of the endpoint. */
  action: string;
  ip: string;
  /** The HTTP status of a good reply. */
  status: number;
}

interface Someone extends Rights {
  /** What the system log and a record's history call them. */
  name: string;
  /** Where the records that they add go by default. */
  departmentId: number | null;
  /** Changes are written to the system log only for an actor who has one. */
  origin?: Origin | undefined;
}

export interface Staff extends Someone {
  kind: 'staff';
  userId: number;
  sessionId: number;
  /** When the person was last active, while the security policy watches that. */
  activeAtMs?: number | undefined;
}

export interface KeyHolder extends Someone {
  kind: 'apiKey';
  keyId: number;
  /** The Admin who answers for the key. */
  userId: number;
  lastUsedAtMs: number | null;
}

/** A customer in the owners' app. They have no role, and `visibility.ts` opens their own records to them. */
export interface Customer extends Someone {
  kind: 'owner';
  ownerId: number;
  sessionId: number;
}

/** Whoever has signed in to the console's API. */
export type Account = Staff | KeyHolder;

/** Who reads or changes something. It is made afresh for every request, so a change of role takes effect at once. */
export type Actor = Account | Customer | (Someone & { kind: 'stranger' | 'system' });

/** What every actor starts from. Each kind of record opens up from here, in `visibility.ts`. */
export const NO_RIGHTS: Rights = { admin: false, roles: [], permissions: [], scope: [], clientId: null, firmId: null };

/** The caller of a public endpoint. */
export const STRANGER: Actor = { ...NO_RIGHTS, kind: 'stranger', name: '', departmentId: null };

/** The server itself: its jobs, and the demo. */
export const SYSTEM: Actor = {
  ...NO_RIGHTS,
  kind: 'system',
  name: 'system',
  departmentId: null,
  admin: true,
  scope: 'everything',
};

export function demand(actor: Actor, access: Access): void {
  if (!mayCall(actor, access)) throw forbidden();
}

/** For what belongs to an account, such as its files, or the alarms assigned to it. */
export function userIdOf(actor: Actor): number {
  if (actor.kind === 'staff' || actor.kind === 'apiKey') return actor.userId;
  throw forbidden();
}

export function ownerIdOf(actor: Actor): number {
  if (actor.kind === 'owner') return actor.ownerId;
  throw forbidden();
}

/** The sign-in that is acting. For anyone but staff it is 0, which no session has. */
export function sessionIdOf(actor: Actor): number {
  return actor.kind === 'staff' ? actor.sessionId : 0;
}

export function seesEverything({ scope, clientId }: Rights): boolean {
  return scope === 'everything' && clientId === null;
}

/** Whether they may see some of a department's records. A client's account sees only its client's among them. */
export function inScope({ scope }: Rights, departmentId: number | null): boolean {
  return scope === 'everything' || (departmentId !== null && scope.includes(departmentId));
}

/** Whether they may see a record of this department and client. Without a client, the department as a whole. */
export function maySee(rights: Rights, departmentId: number | null, clientId: number | null = null): boolean {
  return inScope(rights, departmentId) && (rights.clientId ?? clientId) === clientId;
}

/** For work that is the operator's or a firm's, whatever a client's role says. */
export function refuseClients({ clientId }: Rights): void {
  if (clientId !== null)
    throw new Refusal(403, 'forbidden', { zh: '车企账号不能执行此操作', en: "A client's account cannot do this" });
}

/** For what a firm must not decide about itself. */
export function refuseFirms({ firmId }: Rights): void {
  if (firmId !== null)
    throw new Refusal(403, 'forbidden', { zh: '安装商账号不能执行此操作', en: "A firm's account cannot do this" });
}

/** Whom a token stands for. */
export interface Bearer {
  actor: Account;
  /** An expired token is good only for getting the next one, and for signing out. */
  isExpired: boolean;
  /** The answer to every call but those for `signedIn` accounts, until the account has done what the policy asks. */
  hindrance?: Refusal | undefined;
}

/** Tells the HTTP server who is calling, so that it need know no feature. */
export interface Authenticator {
  /** Refuses a token whose sign-in has ended, or that may not be used from this address, with the reason. */
  bearerOf(token: string, ip: string): Promise<Bearer | undefined>;
  /** Told of each call that passed its endpoint's check, and of how long ago a person last did something. */
  noteUse(actor: Account, idleMs: number): Promise<void>;
}

/** For what holds in every department at once. `why` says so to an account that is limited to one. */
export function refuseLimited(actor: Actor, why: Text): void {
  if (!seesEverything(actor)) throw new Refusal(403, 'needsWholeScope', why);
}

/** The same for the owners' app, whose tokens are of another kind. */
export type FindCustomer = (token: string) => Promise<Customer | undefined>;
