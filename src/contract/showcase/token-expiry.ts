import { endpoint } from '../kernel/endpoint';
import { Nothing } from '../kernel/fields';

export const expireToken = endpoint({
  method: 'GET',
  path: '/expireToken',
  summary: 'Answers 402 when the token is over 5 seconds old, to show a refresh at work',
  personal: true,
  returns: Nothing,
});
