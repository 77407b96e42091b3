import { audit } from './audit.ts';
import { expect, test } from './designer.ts';

const LOOP = `heat_template_version: 2021-04-16
resources:
  net:
    type: OS::Neutron::Net
    depends_on: port
  port:
    type: OS::Neutron::Port
    properties:
      network: { get_resource: net }
  disk:
    type: OS::Cinder::Volume
    depends_on: port
    properties:
      size: 10
      metadata:
        tier: data
      name: data
`;

test('a flattened paste is drawn at once, and repaired only when its diff is accepted', async ({ designer, page }) => {
  const flat = LOOP.replace(/^ +/gm, '');
  await designer.paste(flat);
  await expect(page.locator('[data-resource]')).toHaveCount(3);
  await expect(page.locator('[data-rule="dependency-cycle"]')).toBeVisible();
  expect(await designer.text()).toBe(flat);

  await designer.button('Fix: Repair the text').click();
  await expect(designer.dialog.locator('.diff-row', { hasText: 'Guess' }).last()).toContainText('name: data');
  await audit(page);
  await designer.button('Apply fix').click();
  await expect(page.locator('[data-rule="damaged-text"]')).toHaveCount(0);
  expect(await designer.text()).toBe(LOOP);
});

test("a pasted error of Heat's is split into cause and bystanders, and a rule explains itself", async ({
  designer,
  page,
}) => {
  await designer.paste(LOOP);
  await designer.button('Explain an engine error').click();
  await page
    .getByRole('textbox', { name: 'Error text' })
    .fill(
      'ERROR: Circular Dependency Found: {CinderVolume "disk": {Port "port"}, Port "port": {Net "net"}, Net "net": {Port "port"}}',
    );
  await designer.button('Find the cause').click();
  const answer = page.getByRole('region', { name: 'Engine error' });
  await expect(answer).toContainText('lists 3 resources, and only port and net form the loop');
  await expect(answer.locator('[data-role="bystander"]')).toHaveText([/disk/]);
  await audit(page);
  await designer.button('Dismiss the engine error').click();

  await page.locator('[data-rule="dependency-cycle"] .problem-main').click();
  await designer.button('What happens?').click();
  await expect(designer.dialog).toContainText('Resources wait for each other');
  await audit(page);
  await page.keyboard.press('Escape');
  await designer.button('Silence').click();
  await designer.dialog.getByRole('button', { name: 'Silence' }).click();
  await expect(designer.problems).toContainText('No problems found');
  expect(await designer.text()).toContain('  # hotplate: ignore dependency-cycle\n  net:');
});

test('the ghost arrow of a literal name turns it into a reference', async ({ designer, page }) => {
  await designer.paste(`heat_template_version: 2021-04-16
resources:
  net: { type: OS::Neutron::Net, properties: { name: front } }
  port: { type: OS::Neutron::Port, properties: { network: front } }
`);
  await page.locator('[data-ghost="port->net"] circle').click();
  await expect(designer.edge('port', 'net')).toBeAttached();
  expect(await designer.text()).toContain('network: { get_resource: net }');
});
