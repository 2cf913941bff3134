import type { Locator, Page } from '@playwright/test';
import { expect } from '../support/fixtures.ts';
import { button } from '../support/shell.ts';

export const dialog = (page: Page): Locator => page.locator('.ant-modal:visible');
export const row = (page: Page, text: string): Locator => page.getByRole('row').filter({ hasText: text });

/** Presses a dialog's button, and waits for the dialog to go. */
export async function finish(page: Page, name = '保存'): Promise<void> {
  await button(dialog(page), name).click();
  await expect(dialog(page)).toHaveCount(0);
}

/** Chooses from a dialog's select or tree select. */
export async function choose(page: Page, label: string, option: string): Promise<void> {
  await dialog(page).getByRole('combobox', { name: label }).click();
  await page.locator('.ant-select-dropdown:visible').getByTitle(option, { exact: true }).last().click();
  await dialog(page).locator('.ant-modal-title').click();
  await expect(page.locator('.ant-select-dropdown:visible')).toHaveCount(0);
}

export async function signInAs(page: Page, username: string, password: string): Promise<void> {
  await page.getByLabel('用户名').fill(username);
  await page.getByLabel('密码', { exact: true }).fill(password);
  await page.keyboard.press('Enter');
}
