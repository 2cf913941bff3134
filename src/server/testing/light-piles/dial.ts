import { dialOcpp16, dialOcpp201 } from './ocpp';
import type { Address, Identity, LightPile } from './pile';
import { dialYkc } from './ykc';

const DIALS = { 'ocpp1.6': dialOcpp16, 'ocpp2.0.1': dialOcpp201, ykc: dialYkc };

/** Call `boot` on the pile at once. */
export function dialLightPile(address: Address, identity: Identity): LightPile {
  return DIALS[identity.protocol](address, identity);
}
