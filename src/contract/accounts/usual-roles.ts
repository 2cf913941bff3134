import type { Permission } from '../kernel/access';

/** What a new role can start from. */
export const USUAL_ROLES = {
  installer: {
    limitedToDepartment: true,
    btnRolesCheckedList: [
      'read:workOrder',
      'write:workOrder',
      'manage:siteContact',
      'read:pile',
      'manage:pileKey',
      'read:firm',
      'read:stock',
      'read:firmPay',
    ],
  },
  maker: {
    limitedToDepartment: false,
    btnRolesCheckedList: [
      'read:workOrder',
      'write:workOrder',
      'review:workOrder',
      'cancel:workOrder',
      'read:pile',
      'read:owner',
      'read:order',
      'read:alarm',
    ],
  },
} satisfies Record<string, { limitedToDepartment: boolean; btnRolesCheckedList: Permission[] }>;
