import type * as api from '../../../../contract/accounts/sign-in';
import type { OutputOf } from '../../../../contract/kernel/endpoint';
import type { Settings } from '../../../platform/settings';
import { providerName } from './openid';
import { needsPhoneCode } from './registration';

/** What the sign-in page offers besides a password. */
export function getSignInOptions(settings: Settings): OutputOf<typeof api.getSignInOptions> {
  return { registration: settings.registration, phoneCode: needsPhoneCode(settings), social: providerName(settings) };
}
