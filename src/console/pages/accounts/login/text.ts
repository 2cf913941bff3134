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
  },
});
