import { expect, test } from './designer.ts';
import { SMALL } from './templates.ts';

test('only a cycle’s members light up, and its fix shows a diff first', async ({ designer, page }) => {
  await designer.example('Circular dependency');
  await expect(page.locator('[data-resource][data-cycle]')).toHaveText([/api_group/, /cache_group/]);
  await expect(page.locator('[data-edge][data-cycle]')).toHaveCount(2);
  await expect(designer.node('api_group')).toHaveAttribute('data-problem', 'error');
  await expect(page.locator('.text-cycle').first()).toBeVisible();

  await page.locator('[data-rule="dependency-cycle"]').getByRole('button', { name: /^Fix:/ }).click();
  await expect(designer.dialog.locator('[data-change=added]').filter({ hasText: 'SecurityGroupRule' })).toBeVisible();
  await expect(page.locator('[data-resource]')).toHaveCount(6);
  await designer.button('Apply fix').click();
  await expect(page.locator('[data-resource]')).toHaveCount(7);
  await expect(page.locator('[data-cycle]')).toHaveCount(0);
  expect(await designer.text()).toMatch(
    /# The cache tells the API[\s\S]*# Only the API|# Only the API[\s\S]*# The cache tells/,
  );
});

test('a problem is revealed in both panes, and its fix is a quick fix too', async ({ designer, page }) => {
  await designer.paste(SMALL.replace('get_resource: net', 'get_resource: nett'));
  await page.locator('[data-rule]').filter({ hasText: 'nett' }).getByRole('button').first().click();
  await expect(designer.selection).toContainText('port');
  await designer.cursorAfter('nett');
  await page.keyboard.press('ControlOrMeta+.');
  await expect(page.locator('.action-widget').first()).toContainText('net');
  await page.keyboard.press('Enter');
  await designer.button('Apply fix').click();
  expect(await designer.text()).toBe(SMALL);
});

test('a refused edit says why and changes nothing', async ({ designer, page }) => {
  const text =
    'heat_template_version: 2021-04-16\nresources:\n  a: &shared\n    type: OS::Heat::None\n    depends_on: c\n  b: *shared\n  c:\n    type: OS::Heat::None\n';
  await designer.paste(text);
  await designer.clickEdge('a', 'c');
  await page.keyboard.press('Delete');
  await expect(page.getByRole('alert').filter({ hasText: /anchor|alias/ })).toBeVisible();
  expect(await designer.text()).toBe(text);
});
