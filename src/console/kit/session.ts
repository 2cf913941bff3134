import { create } from 'zustand';
import type { Duty } from '../../contract/accounts/session';
import { loginAddress, navigate, usePlace } from './location';
import { removeToken } from './token';

export interface Session {
  /** Null for a guest. */
  id: number | null;
  username: string;
  /** Empty for the default picture. */
  avatar: string;
  roles: string[];
  permissions: string[];
  /** The full-access flag, which passes every guard. */
  admin: boolean;
  timeZone: string;
  demo: boolean;
  /** The departments whose records the account sees, or null for all. */
  departmentIds: number[] | null;
  /** Set for a client's account, and for a firm's. */
  clientId: number | null;
  firmId: number | null;
  /** What the security policy asks of the account before anything else. */
  duty: Duty | null;
  hasWeakPassword: boolean;
  idleMinutes: number;
}

export const useSession = create<Session>(() => ({
  id: null,
  username: 'guest',
  avatar: '',
  roles: [],
  permissions: [],
  admin: false,
  timeZone: 'Asia/Shanghai',
  demo: false,
  departmentIds: null,
  clientId: null,
  firmId: null,
  duty: null,
  hasWeakPassword: false,
  idleMinutes: 0,
}));

/** Goes up whenever the account changes, so that work begun for one account is never finished for the next. */
export const useSessionNumber = create<number>(() => 0);

/** Whatever holds an account's data registers here to drop it. */
export function onSessionReset(listener: () => void): () => void {
  return useSessionNumber.subscribe(listener);
}

/** Forgets all that belongs to the account, except the token. */
export function resetSession(): void {
  useSession.setState(useSession.getInitialState(), true);
  useSessionNumber.setState((number) => number + 1, true);
}

/** Why the server ended the last sign-in. The login page says so, since the person may have been away at the time. */
export const useSignOutReason = create<string>(() => '');

/** Goes up when a call is refused for a duty that the session does not know of yet. */
export const useDutyRefusals = create<number>(() => 0);

/** Forgets the account and its token, and goes to the login page, which remembers this one. */
export function endSession(): void {
  removeToken();
  resetSession();
  navigate(loginAddress(usePlace.getState()), { replace: true });
}
