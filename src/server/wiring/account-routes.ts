import { apiKeyRoutes } from '../features/accounts/api-keys/routes';
import { departmentRoutes } from '../features/accounts/departments/routes';
import { noticeRoutes } from '../features/accounts/notices/routes';
import { profileRoutes } from '../features/accounts/profile/routes';
import { roleRoutes } from '../features/accounts/roles/routes';
import { registrationRoutes } from '../features/accounts/sign-in/registration';
import { sessionRoutes } from '../features/accounts/sign-in/routes';
import { socialRoutes } from '../features/accounts/sign-in/social';
import { userRoutes } from '../features/accounts/users/routes';
import { fileRoutes } from '../features/files/routes';
import { iconRoutes } from '../features/menus/icons/routes';
import { menuRoutes } from '../features/menus/routes';
import { systemLogRoutes } from '../features/system/log/routes';
import type { Route } from '../http/route';

export const accountRoutes: Route[] = [
  ...sessionRoutes,
  ...registrationRoutes,
  ...socialRoutes,
  ...profileRoutes,
  ...userRoutes,
  ...roleRoutes,
  ...departmentRoutes,
  ...menuRoutes,
  ...systemLogRoutes,
  ...apiKeyRoutes,
  ...fileRoutes,
  ...iconRoutes,
  ...noticeRoutes,
];
