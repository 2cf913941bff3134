import { test } from '../support/charging.ts';
import { expect } from '../support/fixtures.ts';
import { answer, menu } from '../support/shell.ts';

test('the menu counts unacknowledged alarms live, and marks their folded section', async ({
  page,
  api,
  addCharger,
}) => {
  const [first, second] = [await addCharger('BADGE-1'), await addCharger('BADGE-2')];
  const section = menu(page).getByRole('menuitem', { name: '日常运维' });
  const dot = section.locator('[data-dot]');
  const alarms = menu(page).getByRole('menuitem', { name: /^告警\s*[\d+]*$/ });
  await page.goto('/#/changePassword');
  await expect(section).toBeVisible();
  await expect(dot).toHaveCount(0);

  await first.report('Faulted', 'GroundFailure');
  await expect(dot).toBeVisible();
  await section.click();
  await expect(alarms).toHaveText('告警1');
  await second.report('Faulted', 'GroundFailure');
  await expect(alarms).toHaveText('告警2');

  await test.step('the count outlasts a new route list', async () => {
    const link = { path: 'https://example.com/', title: '值班表', titleEn: 'Rota' };
    await api('/menuManagement/doEdit', link);
    await expect(menu(page)).toContainText('值班表');
    await expect(alarms).toHaveText('告警2');
    await expect(dot).toBeVisible();
  });

  await first.report('Available');
  await expect(alarms).toHaveText('告警1');
  await second.report('Available');
  await expect(alarms).toHaveText('告警');
  await expect(dot).toHaveCount(0);

  await answer(page, '/alarm/getCounts', { open: 100, unacknowledged: 100, critical: 0, mine: 0 });
  await first.report('Faulted', 'HighTemperature');
  await expect(alarms).toHaveText('告警99+');
});
