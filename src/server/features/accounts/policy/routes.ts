import * as api from '../../../../contract/accounts/security-policy';
import { addressOf } from '../../../http/authenticate';
import type { Route } from '../../../http/route';
import { route } from '../../../http/route';
import { savePolicy } from './edit';
import { getConcerns, getPolicy, previewPolicy } from './queries';

export const policyRoutes: Route[] = [
  route(api.getSecurityPolicy, ({ view, request }) => getPolicy(view, addressOf(request))),
  route(api.getSecurityConcerns, ({ view }) => getConcerns(view)),
  route(api.previewSecurityPolicy, ({ view, input, request }) => previewPolicy(view, input, addressOf(request))),
  route(api.editSecurityPolicy, ({ app, actor, input, request }) => savePolicy(app, actor, input, addressOf(request))),
];
