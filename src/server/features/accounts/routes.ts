import type { Route } from '../../http/route';
import { apiKeyRoutes } from './api-keys/routes';
import { departmentRoutes } from './departments/routes';
import { noticeRoutes } from './notices/routes';
import { policyRoutes } from './policy/routes';
import { profileRoutes } from './profile/routes';
import { roleRoutes } from './roles/routes';
import { secondFactorRoutes } from './second-factor/routes';
import { signInRoutes } from './sign-in/routes';
import { userRoutes } from './users/routes';

export const accountRoutes: Route[] = [
  ...signInRoutes,
  ...profileRoutes,
  ...secondFactorRoutes,
  ...policyRoutes,
  ...userRoutes,
  ...roleRoutes,
  ...departmentRoutes,
  ...apiKeyRoutes,
  ...noticeRoutes,
];
