import { isUrl } from '../../../kit/validators';

const MAX_LENGTH = 2000;

/** Only http and https: any other scheme could run script or open another program. */
export function isWebAddress(address: string): boolean {
  return address.length <= MAX_LENGTH && /^https?:/i.test(address) && isUrl(address);
}
