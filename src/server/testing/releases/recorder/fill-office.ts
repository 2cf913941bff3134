import sharp from 'sharp';
import { upload } from '../../test-files';
import type { Secrets } from '../recording';
import { type Caller, callerOf, signedIn } from './caller';

export const PASSWORDS = { admin: 'recorded-admin-password', fitter: 'recorded-fitter-password' };

export function smallPhoto(background: string): Promise<Buffer> {
  return sharp({ create: { width: 16, height: 16, channels: 3, background } })
    .png()
    .toBuffer();
}

/** Departments, a role, users, sessions, an API key, the menu, files and the showcase. */
export async function fillOffice(
  url: string,
  admin: Caller,
): Promise<Pick<Secrets, 'passwords' | 'tokens' | 'apiKey'> & { departmentId: number; fitterId: number }> {
  const parentId = await admin.add('departmentManagement', { name: '华中' });
  const departmentId = await admin.add('departmentManagement', { name: '武汉安装队', parentId, order: 2 });
  await admin.add('roleManagement', {
    role: 'Fitter',
    description: '安装师傅',
    btnRolesCheckedList: ['read:pile', 'read:order', 'read:alarm', 'write:alarm', 'read:workOrder', 'write:workOrder'],
    hiddenRoutes: ['Error403'],
    limitedToDepartment: true,
  });
  const fitterId = await admin.add('userManagement', {
    username: 'fitter',
    password: PASSWORDS.fitter,
    roles: ['Fitter'],
    departmentId,
    displayName: '罗师傅',
    email: 'fitter@homepile.example',
    phone: '13800000001',
  });
  const fitter = await signedIn(url, 'fitter', PASSWORDS.fitter);
  await fitter.post('/User/setAvatar', upload(await smallPhoto('teal'), {}, 'me.png'));
  await admin.add('userManagement', {
    username: 'left',
    password: 'no-longer-used',
    roles: ['Editor'],
    disabled: true,
  });
  await callerOf(url).post('/register/sendCode', { phone: '13800000002' });
  const { key } = await admin.post('/apiKey/doEdit', { name: 'Accounting', role: 'Editor' });

  const groupId = await admin.add('menuManagement', { path: '/ours', title: '我们的', icon: 'home-line' });
  const page = { parentId: groupId, path: 'our-piles', component: 'pages/piles/PileListPage', icon: 'star-line' };
  await admin.add('menuManagement', { ...page, title: '我们的桩', titleEn: 'Our piles', badge: 'New' });
  await admin.post('/file/upload', upload('交接说明 "O\'Neil" \\ 100%\n', {}, '说明.txt'));
  await admin.add('table', { title: 'A sample of our own', status: 'draft', author: '罗师傅' });
  await linkIdentity(fitter);
  const tokens = { admin: admin.token, fitter: fitter.token };
  return { departmentId, fitterId, passwords: PASSWORDS, tokens, apiKey: key };
}

/** Goes to the recorder's own OpenID provider as a browser would, and links the identity that it gives. */
async function linkIdentity(user: Caller): Promise<void> {
  const { url, verifier } = await user.get('/socialLogin/start');
  const callback = new URL((await fetch(url, { redirect: 'manual' })).headers.get('location') ?? '');
  await user.post('/User/linkAccount', { ...Object.fromEntries(callback.searchParams), verifier });
}
