import type { RouteEntry } from '../../../contract/menus/route';

export const LAYOUT = 'Layout';
export const NOT_FOUND_PAGE = 'pages/errors/NotFoundPage';

function hiddenPage(path: string, name: string, component: string, title: string, titleEn = title): RouteEntry {
  return { path, name, component, meta: { title, titleEn, hidden: true } };
}

/** The routes that open without signing in. */
export const OPEN_ROUTES: RouteEntry[] = [
  hiddenPage('/login', 'Login', 'pages/login/LoginPage', '登录', 'Sign in'),
  hiddenPage('/register', 'Register', 'pages/register/RegisterPage', '注册', 'Register'),
  hiddenPage('/callback', 'Callback', 'pages/callback/CallbackPage', '第三方登录', 'Social sign-in'),
  hiddenPage('/403', '403', 'pages/errors/ForbiddenPage', '403'),
  hiddenPage('/404', '404', NOT_FOUND_PAGE, '404'),
];

/** Every account has these, whatever the server's list says. */
export const ACCOUNT_ROUTES: RouteEntry[] = [
  {
    path: '/account',
    name: 'OwnAccount',
    component: LAYOUT,
    meta: { hidden: true, breadcrumbHidden: true, icon: 'lock-password-line' },
    children: [
      hiddenPage(
        '/changePassword',
        'ChangePassword',
        'pages/change-password/ChangePasswordPage',
        '修改密码',
        'Change password',
      ),
    ],
  },
];

export const CATCH_ALL: RouteEntry = { path: '/*', name: 'CatchAll', redirect: '/404', meta: { hidden: true } };
