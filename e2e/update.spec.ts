import { audit } from './audit.ts';
import { expect, payloads, test } from './designer.ts';

const DEPLOYED = `heat_template_version: 2021-04-16
resources:
  net:
    type: OS::Neutron::Net
    properties:
      name: old
  data:
    type: OS::Cinder::Volume
    properties:
      size: 10
  app:
    type: OS::Nova::Server
    properties:
      flavor: small
      image: debian
      user_data: one
      networks: [{ network: { get_resource: net } }]
`;
const EDITED = DEPLOYED.replace('name: old', 'name: new').replace('  data:', '  disk:').replace('one', 'two');

test('the preview marks what an update replaces, changes and deletes', async ({ designer, page }) => {
  await designer.paste(EDITED);
  await designer.button('Preview update').click();
  const preview = page.getByRole('region', { name: 'Update preview' });
  await expect(preview).toContainText('An update would change no resource');

  const chooser = page.waitForEvent('filechooser');
  await designer.button('Other file…').click();
  await (await chooser).setFiles(payloads({ 'deployed.yaml': DEPLOYED }));
  const change = (name: string) => preview.getByRole('button', { name: new RegExp(`^${name} `) });
  await expect(change('app')).toContainText(/Replaced.*user_data/);
  await expect(change('net')).toContainText(/in place.*name/i);
  await expect(change('data')).toContainText('Loses');
  await expect(designer.node('app')).toContainText('Replaced');
  await expect(designer.node('disk')).toContainText('Added');
  await expect(page.locator('[data-removed=data]')).toContainText('Removed');
  await expect(page.locator('[data-removed=data]')).toBeInViewport();
  await audit(page);
});
