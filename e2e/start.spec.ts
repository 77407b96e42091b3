import { gzipSync } from 'node:zlib';
import { audit } from './audit.ts';
import { expect, test } from './designer.ts';
import { SMALL } from './templates.ts';

test('a paste draws the graph, and exports as it came', async ({ designer, page }) => {
  await designer.paste(SMALL);
  await expect(page.locator('[data-resource]')).toHaveCount(3);
  await expect(designer.edge('port', 'net')).toHaveAttribute('data-style', 'reference');
  expect(await designer.text()).toBe(SMALL);
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await designer.button('Export').click();
  await page.getByRole('menuitem', { name: /^Copy/ }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(SMALL);
});

test('a dropped file opens', async ({ designer, page }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], 'dropped.yaml'));
    return data;
  }, SMALL);
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(designer.node('port')).toBeVisible();
});

test('the scripts that the start screen needs are within 250 kB gzipped', async ({ request }) => {
  const html = await (await request.get('/')).text();
  const scripts = [...html.matchAll(/(?:src|href)="\.(\/[^"]+\.js)"/g)].map((match) => match[1] ?? '');
  let total = 0;
  for (const script of scripts) total += gzipSync(await (await request.get(script)).body()).length;
  expect(total).toBeGreaterThan(10_000);
  expect(total).toBeLessThan(250_000);
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`no screen has a serious accessibility fault in ${colorScheme}`, async ({ designer, page }) => {
    await page.emulateMedia({ colorScheme });
    await expect(designer.button('Blank stack')).toBeVisible();
    await audit(page);
    await designer.example('Circular dependency');
    await designer.node('api_group').click();
    await audit(page);
    await designer.button(/^Fix:/).first().click();
    await audit(page);
  });
}
