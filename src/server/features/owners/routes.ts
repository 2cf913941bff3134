import { deleteOwners, editOwner, getOwner, listOwners } from '../../../contract/owners/owners';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import { paginate } from '../../kernel/lists';
import { isMasked, maskPhone, unmaskPhonesIn, withoutIdNumbers } from '../../kernel/masking';
import { deleteRecord, editedRecord, findInScope, saveRecord, type Use } from '../../kernel/records';
import { fieldRefusal, found } from '../../kernel/refusal';
import { allOf } from '../../platform/db/conditions';
import { finds } from '../../platform/db/search';
import { departmentFor } from '../accounts/departments/department-for';
import { checkNotErased } from './erasure/erase';
import { ownerMatches, phoneMatches, showOwner, visibleOwners } from './queries';

const USES: Use[] = [
  { table: 'piles', column: 'ownerId', what: { zh: '充电桩', en: 'piles' } },
  { table: 'cards', column: 'ownerId', what: { zh: '充电卡', en: 'cards' } },
  { table: 'cars', column: 'ownerId', what: { zh: '车辆', en: 'cars' } },
  { table: 'orders', column: 'ownerId', what: { zh: '订单', en: 'orders' } },
  { table: 'workOrders', column: 'ownerId', what: { zh: '工单', en: 'work orders' } },
  { table: 'shares', column: 'ownerId', what: { zh: '共享', en: 'shares' } },
  { table: 'shares', column: 'guestId', what: { zh: '共享', en: 'shares' } },
  { table: 'statementEntries', column: 'ownerId', what: { zh: '已关账的账单', en: 'lines in closed statements' } },
  { table: 'ownerships', column: 'ownerId', what: { zh: '历史产权记录', en: 'records of past ownership' } },
];

export const ownerRoutes: Route[] = [
  handlerRoute(listOwners, ({ db }, { input, actor }) => {
    const { name, phone, keyword } = input;
    const filters = allOf(
      name && finds(db, 'owners', ['name'], name),
      phone && phoneMatches(phone),
      keyword && ownerMatches(db, keyword),
    );
    return paginate(visibleOwners(db, actor).where(filters), input, {
      sorting: { name: 'name', createdAt: 'createdAtMs' },
      newestFirst: ['id'],
      show: showOwner,
    });
  }),

  handlerRoute(getOwner, async ({ db }, { input, actor }) =>
    showOwner(found(await visibleOwners(db, actor).where('id', '=', input.id).executeTakeFirst())),
  ),

  handlerRoute(editOwner, (_app, { input, actor, change }) =>
    change(async (edit) => {
      const before = await editedRecord(input, (id) => findInScope(edit.tx, actor, 'owners', id));
      if (before) checkNotErased(before);
      const note = input.note && withoutIdNumbers(unmaskPhonesIn(input.note, before?.note ?? ''));
      const phone = before && input.phone === maskPhone(before.phone) ? before.phone : input.phone;
      if (isMasked(phone))
        throw fieldRefusal('phone', 'masked', { zh: '请输入完整的手机号', en: 'Enter the whole phone number' });
      const departmentId = await departmentFor(edit.tx, actor, input.departmentId, before);
      return saveRecord(
        edit,
        'owners',
        { before, version: input.version },
        { name: input.name, note, phone, departmentId },
      );
    }),
  ),

  handlerRoute(deleteOwners, (_app, { input, actor, change }) =>
    change(async (edit) => {
      for (const id of new Set(input.ids)) {
        await deleteRecord(edit, 'owners', found(await findInScope(edit.tx, actor, 'owners', id)), USES);
      }
      return null;
    }),
  ),
];
