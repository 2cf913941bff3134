import { defineText } from '../../../kit/text';

export const useText = defineText('login', {
  zh: {
    title: '登录',
    subtitle: '使用管理员为您开通的账号',
    username: '用户名',
    password: '密码',
    submit: '登录',
    social: '使用 {{provider}} 登录',
    noAccount: '还没有账号？',
    register: '注册',
    usernameEmpty: '用户名不能为空',
    passwordShort: '密码不能少于6位',
    otp: '验证码',
    otpHelp: '验证器应用上的 6 位数字，或一个恢复码。都没有了，请联系管理员重置',
    otpEmpty: '请输入验证码',
  },
  en: {
    title: 'Sign in',
    subtitle: 'Use the account that your administrator gave you',
    username: 'User name',
    password: 'Password',
    submit: 'Sign in',
    social: 'Continue with {{provider}}',
    noAccount: 'No account yet? ',
    register: 'Register',
    usernameEmpty: 'The user name cannot be empty',
    passwordShort: 'The password cannot be less than 6 digits',
    otp: 'Code',
    otpHelp: 'The 6 digits in your authenticator app, or a recovery code. If you have lost both, ask an administrator',
    otpEmpty: 'Enter the code',
  },
});
