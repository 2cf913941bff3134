import { defineText } from '../../../kit/text';

export const useText = defineText('changePassword', {
  zh: {
    title: '修改密码',
    oldPassword: '当前密码',
    password: '新密码',
    repeated: '确认新密码',
    hint: '至少 6 位。修改后，此账号在其他设备上的登录将失效。',
    oldEmpty: '请输入当前密码',
    short: '密码不能少于6位',
    mismatch: '两次输入的密码不一致',
    submit: '保存',
  },
  en: {
    title: 'Change password',
    oldPassword: 'Current password',
    password: 'New password',
    repeated: 'Repeat the new password',
    hint: 'At least 6 characters. Changing it signs this account out on every other device.',
    oldEmpty: 'Enter the current password',
    short: 'The password cannot be less than 6 digits',
    mismatch: 'The two passwords differ',
    submit: 'Save',
  },
});
