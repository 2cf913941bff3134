import type { FastifyRequest } from 'fastify';
import type { Endpoint, Given, OutputOf } from '../../contract/kernel/endpoint';
import type { Text } from '../../contract/kernel/text';
import type { Account, Actor, Customer } from '../kernel/actor';
import type { App } from '../kernel/app';
import type { Change } from '../kernel/change';
import type { Upload } from '../kernel/upload';
import type { View } from '../kernel/view';
import type { Download } from './download';

export interface Call<E extends Endpoint = Endpoint> {
  app: App;
  /** Already validated. */
  input: Given<E>;
  /** Already checked against the endpoint's `access`. */
  actor: 'public' extends E['access'] ? Actor : 'owner' extends E['access'] ? Customer : Account;
  /** For a query. A GET reads apart from the piles' connection to the store. */
  view: View;
  /** For an action: `app.change` as this actor. */
  change<Result>(work: (change: Change) => Promise<Result>): Promise<Result>;
  /** Reads the file of an endpoint that declares an `upload`. */
  upload(): Promise<Upload>;
  /** Names the account in the system log, for a call that has no token yet. */
  actAs(name: string): void;
  /** Fires once the reply has been sent, or the caller has hung up. */
  ended(): AbortSignal;
  request: FastifyRequest;
}

/** A request's body after it was unwrapped, and the way to wrap the reply's data alike. */
export interface Unwrapped {
  body: unknown;
  wrap(data: unknown): Promise<unknown> | unknown;
}

export interface RouteOptions {
  /** The reply's `msg`, when the usual one does not fit. */
  message?: Text;
  /** Lets an expired token through, for refreshing it or signing out. */
  allowExpired?: boolean;
  /** For a body that may come encrypted. */
  unwrap?(app: App, body: unknown): Promise<Unwrapped>;
}

export interface Route extends RouteOptions {
  endpoint: Endpoint;
  handle(call: Call): Promise<unknown>;
}

/** An endpoint that returns nothing takes an action that returns anything. */
type Answer<E extends Endpoint> = (OutputOf<E> extends null ? unknown : OutputOf<E>) | Download;

/** Joins an endpoint to one action or query. Guarding, validating, the envelope and errors are the same for all. */
export function route<E extends Endpoint>(
  endpoint: E,
  handle: (call: Call<E>) => Promise<Answer<E>> | Answer<E>,
  options: RouteOptions = {},
): Route {
  return { ...options, endpoint, handle: async (call) => handle(call as unknown as Call<E>) };
}
