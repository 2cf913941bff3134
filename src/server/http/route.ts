import type { FastifyReply, FastifyRequest } from 'fastify';
import type * as z from 'zod';
import type { Endpoint, OutputOf } from '../../contract/kernel/endpoint';
import type { Language, Text } from '../../contract/kernel/text';
import type { Caller } from '../features/accounts/rights';
import type { App } from '../kernel/app';
import type { LogNote } from '../kernel/audit';
import type { Db } from '../platform/db/database';
import type { Download } from './download';

/** One transaction, with its lines in the system log. If the work throws, nothing of it is stored. */
export interface Change {
  tx: Db;
  note(entry: LogNote): void;
}

export interface Call<E extends Endpoint = Endpoint> {
  /** Already validated. */
  input: z.output<NonNullable<E['input']>>;
  /** Already checked against the endpoint's `access`. */
  caller: E['access'] extends 'public' ? undefined : Caller;
  language: Language;
  request: FastifyRequest;
  reply: FastifyReply;
  /** Stores a change durably, logs it, and tells the browsers. `work` may run twice: see `Commit`. */
  change<Result>(work: (change: Change) => Promise<Result>): Promise<Result>;
  /** Names the account in the system log, for a call that has no caller yet. */
  actAs(account: string): void;
}

export interface RouteOptions {
  /** The reply's `msg`, when the usual one does not fit. */
  message?: Text;
  /** Lets an expired token through, for refreshing it or signing out. */
  allowExpired?: boolean;
  /** The body may come encrypted to the key of `/publicKey`, and the reply then goes back encrypted. */
  maySeal?: boolean;
  /** Topics besides the endpoint's own that a change here makes stale. */
  touches?: string[];
}

export interface Route extends RouteOptions {
  endpoint: Endpoint;
  handle(app: App, call: Call): Promise<unknown>;
}

/** Gives an endpoint its handler. Guarding, validating, the envelope and errors are the same for all. */
export function route<E extends Endpoint>(
  endpoint: E,
  handle: (app: App, call: Call<E>) => Promise<OutputOf<E> | Download> | OutputOf<E> | Download,
  options: RouteOptions = {},
): Route {
  return { ...options, endpoint, handle: async (app, call) => handle(app, call as unknown as Call<E>) };
}
