import { useEffect, useState } from 'react';
import type { getSignInOptions } from '../../../contract/accounts/sign-in';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import { send } from '../api/transport';

export type SignInOptions = OutputOf<typeof getSignInOptions>;

/**
 * The ways to sign in besides a password.
 * This hook loads neither the contract nor the query cache, to keep the login page light.
 */
export function useSignInOptions(): { options?: SignInOptions; error?: Error } {
  const [state, setState] = useState({});
  useEffect(() => {
    send({ method: 'GET', path: '/Login/options' }, undefined, null).then(
      ({ data }) => setState({ options: data }),
      (error) => setState({ error }),
    );
  }, []);
  return state;
}
