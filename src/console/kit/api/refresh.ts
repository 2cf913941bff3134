import { getToken, setToken, tokenIn } from '../token';
import { ApiError } from './reply';
import { useText } from './text';
import { send } from './transport';

let running: Promise<void> | undefined;

async function refresh(expired: string): Promise<void> {
  try {
    const { data } = await send({ method: 'GET', path: '/refreshToken' }, undefined, expired);
    const token = tokenIn(data);
    if (!token) throw new ApiError(401, useText.now('status401'));
    // If the user signed out during the refresh, storing the new token would sign them in again.
    if (getToken() === expired) setToken(token);
  } catch (error) {
    // Only a refusal ends the sign-in. A dropped connection, or a proxy's 502 during a restart, does not.
    if (error instanceof ApiError && !error.isPassing) throw new ApiError(401, error.message, error.data);
    throw error;
  }
}

/** Replaces an expired token. One refresh runs at a time, and its refusal is a 401. */
export async function replaceToken(expired: string): Promise<void> {
  // Another call, or another browser tab, may have replaced it already.
  if (getToken() !== expired) return;
  running ??= refresh(expired).finally(() => {
    running = undefined;
  });
  await running;
}
