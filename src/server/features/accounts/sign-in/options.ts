import type * as api from '../../../../contract/accounts/sign-in';
import type { OutputOf } from '../../../../contract/kernel/endpoint';
import type { View } from '../../../kernel/view';
import type { Settings } from '../../../platform/settings';
import { rulesOf } from '../policy-rules';
import { providerName } from './openid';
import { needsPhoneCode } from './registration';

/** What the sign-in page offers besides a password. */
export async function getSignInOptions(
  { db }: View,
  settings: Settings,
): Promise<OutputOf<typeof api.getSignInOptions>> {
  const { strongPasswords } = await rulesOf(db);
  return {
    registration: settings.registration,
    phoneCode: needsPhoneCode(settings),
    social: providerName(settings),
    strongPasswords,
  };
}
