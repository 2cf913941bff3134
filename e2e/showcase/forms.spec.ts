import { expect, test } from '../support/fixtures.ts';
import { button, card, field, open } from './support.ts';

test('the full form and the step form check their input, and store it', async ({ page, api }) => {
  const pane = await open(page, '/vab/form/comprehensiveForm');
  await field(pane, '申请人').fill('一号楼');
  await field(pane, '手机号').fill('2390000');
  await field(pane, '身份证号').fill('110101199002300000');
  await button(pane, '提交').click();
  await expect(pane.locator('.ant-form-item-explain-error')).toHaveText([
    '格式不正确',
    '格式不正确',
    /安装地区/,
    '请先取得物业同意',
  ]);
  await field(pane, '手机号').fill('13900001234');
  await field(pane, '身份证号').clear();
  await field(pane, '安装地区').fill('武昌');
  await page.getByRole('menuitemcheckbox', { name: /武昌区/ }).click();
  await field(pane, '已取得物业同意').check();

  const passing = pane.locator('[data-passes=true]');
  await expect(passing).toContainText(['金额', '纯数字', '名称', '密码', '手机号']);
  await field(pane, '待校验的内容').fill('8080');
  await expect(passing).toHaveText([/金额/, /纯数字/, /名称/, /端口/]);

  await button(pane, '提交').click();
  await button(pane, '查看记录').click();
  await expect(pane.getByRole('heading', { name: '装桩申请: 一号楼' })).toBeVisible();
  await expect(card(page, '简介')).toContainText('安装地区: 湖北省 武汉市 武昌区 · 功率: 7 kW');

  await open(page, '/vab/form/stepForm');
  await field(pane, '小区名称').fill('湖畔花园');
  await field(pane, '停电日期').fill('2030-05-06');
  await field(pane, '原因').fill('更换变压器');
  await button(pane, '下一步').click();
  await button(pane, '上一步').click();
  await field(pane, '停电时长（小时）').fill('3');
  await button(pane, '下一步').click();
  await button(pane, '发布').click();
  await expect(pane).toContainText('通知已发布到示例表格');
  expect((await api('/table/getList?pageSize=1')).list).toMatchObject([
    { title: '湖畔花园停电检修通知', description: '2030-05-06 停电 3 小时：更换变压器', status: 'published' },
  ]);
});

const click = (words) => (specimen) => specimen.getByText(words, { exact: true }).click();
const type = (words) => async (specimen) => {
  await specimen.locator('input').first().fill(words);
  await specimen.page().keyboard.press('Enter');
  await specimen.locator('.ant-card-head').click();
};

/** The page, the card on it, what is done there, and what the card then reads out. */
const TRIALS = [
  ['button', '类型', click('停止充电'), '停止充电'],
  ['button', '加载中', click('检查服务器'), /服务器已应答/],
  ['radio', '启动方式', click('即插即充'), '即插即充'],
  ['checkbox', '共享日', click('全选'), '周一, 周二, 周三, 周四, 周五, 周六, 周日'],
  ['input', '充电桩编号', type('hp-42'), 'HP-42'],
  ['inputNumber', '电流上限', type('99'), '32'],
  ['select', '型号（分组、可搜索）', type('dc-3'), 'DC-30'],
  ['switch', '对邻居开放', (specimen) => specimen.getByRole('switch').click(), '开'],
  ['slider', '目标电量', (specimen) => specimen.getByRole('slider').press('ArrowRight'), '85%'],
  ['timePicker', '开始时间', type('21:30'), '21:30'],
  ['datePicker', '安装日期', type('2099-01-02'), '2099-01-02'],
  ['dateTimePicker', '预约充电', type('2099-01-02 03:04'), '2099-01-02 03:04'],
  ['rate', '满意度', (specimen) => specimen.getByRole('radio').nth(1).click(), '较差'],
] as const;

test('each control page reads out what was entered', async ({ page }) => {
  for (const [name, title, act, result] of TRIALS) {
    await open(page, `/vab/form/${name}`);
    await act(card(page, title));
    await expect(card(page, title).locator('output'), name).toHaveText(result);
  }
  const pane = await open(page, '/vab/form/link');
  await pane.getByRole('link', { name: '只看草稿' }).click();
  await expect(page).toHaveURL(/comprehensiveTable\?status=draft$/);
});
