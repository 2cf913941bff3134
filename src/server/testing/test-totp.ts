import { TOTP } from 'otpauth';
import { confirmTotp, startTotp } from '../../contract/accounts/second-factor';
import type { Client } from './test-server';
import { TEST_PASSWORD } from './test-server';

/** What an authenticator app would show, `steps` half minutes from now. */
export function otpOf(secret: string, steps = 0): string {
  return new TOTP({ secret }).generate({ timestamp: Date.now() + steps * 30_000 });
}

export async function enrol(
  client: Client,
  password = TEST_PASSWORD,
): Promise<{ secret: string; recoveryCodes: string[] }> {
  const { secret } = await client.call(startTotp, { password });
  return { secret, ...(await client.call(confirmTotp, { otp: otpOf(secret) })) };
}
