import type { ApiDocument } from '../api-breaks';
import type { Question, Reply } from '../replies';
import type { Caller, Data } from './caller';
import { dayFromNow } from './fill-charging';

/** These change the store, or say nothing of it. An export repeats its list. */
const NOT_ASKED =
  /^\/(health|metrics|publicKey|refreshToken|expireToken|socialLogin|remixIcon|area)|\/(logout|export)$/;

/** For a call that needs an id, the list whose ids it is asked for. Otherwise that is its own topic's list. */
const ID_LISTS: Record<string, string> = {
  pileId: 'pile',
  ownerId: 'owner',
  jobId: 'bulkJob',
  '/saving/getDetail': 'order',
  '/schedule/getDetail': 'pile',
  '/pileTimeline/getDetail': 'pile',
};
const MOST_IDS = 20;

/** What a user who is limited to a department is asked for, allowed or not. */
const ASKED_OF_FITTER = ['/userInfo', '/User/getProfile', '/router/getList'].concat(
  ['notice', 'pile', 'order', 'alarm', 'workOrder', 'owner', 'webhook'].map((topic) => `/${topic}/getList`),
);

/** Every GET call of the release, for every record that it can be asked about. */
export async function questionsFor(admin: Caller, { paths }: ApiDocument): Promise<Question[]> {
  const months = [-69, -30, -11].map((days) => dayFromNow(days).slice(0, 7));
  const asked = [
    `/dashboard/get?from=${dayFromNow(-75)}&to=${dayFromNow(0)}`,
    '/workOrderAssignee/getList?departmentId=2',
    '/search/getList?keyword=OLD',
    '/pile/getList?code=OLD',
    `/pile/getList?ownerName=${encodeURIComponent('晚晴')}`,
    '/order/getList?status=finished',
    ...[...new Set(months)].flatMap((month) =>
      ['getList?', 'getMonth?', 'getDetail?ownerId=1&'].map((call) => `/statement/${call}month=${month}`),
    ),
  ];
  for (const [path, { get }] of Object.entries(paths)) {
    if (!get || NOT_ASKED.test(path)) continue;
    const { parameters = [] } = get;
    const needed = parameters.find(({ required }) => required)?.name;
    const page =
      parameters.some(({ name }) => name === 'pageSize') && !/^\/(table|goods)/.test(path) ? 'pageSize=200' : '';
    const topic = needed && (ID_LISTS[path] ?? ID_LISTS[needed] ?? (needed === 'id' && path.split('/')[1]));
    if (!needed) asked.push(`${path}?${page}`);
    else if (topic) {
      const { list } = await admin.get(`/${topic}/getList`, { pageSize: MOST_IDS });
      asked.push(...list.map(({ id }: Data) => `${path}?${needed}=${id}&${page}`));
    } else if (!asked.some((each) => each.startsWith(`${path}?`))) {
      throw new Error(`${path} needs ${needed}: say in questions.ts what to ask it`);
    }
  }
  return [
    ...asked.map((path) => ({ user: 'admin', path: `/api${path.replace(/[?&]$/, '')}` })),
    ...ASKED_OF_FITTER.map((path) => ({ user: 'fitter', path: `/api${path}` })),
  ];
}

/** The stored files that these replies link to. */
export function filesIn(replies: unknown): Question[] {
  return [...new Set(JSON.stringify(replies).match(/\bfiles\/[\da-f]{16,}/g))].map((path) => ({
    user: 'admin',
    path: `/${path}`,
  }));
}

/** What a later release must repeat of a reply. */
export function promisedPartsOf(reply: Reply): Reply[] {
  const { path, status } = reply;
  const data: Data = reply.data;
  if (status !== 200) return [{ ...reply, data: undefined }];
  if (/^\/api\/router\/(getList|index|rolelist)/.test(path))
    return [{ ...reply, data: { list: data.list.map(promisedPartOfMenu) } }];
  // A timeline gives the entries of one second in no set order, and `key` is an entry's place. So each stands alone.
  if (path.startsWith('/api/pileTimeline/')) {
    return data.list.map((entry: Data) => ({ ...reply, data: { list: [{ ...entry, key: undefined }] } }));
  }
  return [reply];
}

/** A later release may reword its own menu entries. Of those, only the addresses are promised. */
function promisedPartOfMenu({ id, name, path, component, meta, children }: Data): Data {
  return {
    id,
    name,
    path,
    component,
    meta: path.startsWith('/ours') ? meta : undefined,
    children: children?.map(promisedPartOfMenu),
  };
}
