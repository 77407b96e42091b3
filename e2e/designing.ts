import type { Locator } from '@playwright/test';
import { type Designer, expect } from './designer.ts';

/** Builds with the palette, connections and the inspector, and never touches the text. */
export class Builder {
  readonly form: Locator;

  constructor(readonly designer: Designer) {
    this.form = designer.page.getByRole('region', { name: 'Inspector' });
  }

  field = (name: string): Locator =>
    this.form.getByLabel(name, { exact: true }).and(this.form.locator('input, select, textarea'));
  press = (name: string): Promise<void> => this.form.getByRole('button', { name, exact: true }).click();

  async fill(name: string, text: string): Promise<void> {
    await this.field(name).fill(text);
    await this.field(name).blur();
  }

  /** Drags from the palette to a place on the canvas, given in fractions of its size. */
  async drop(item: string, name: string, x: number, y: number): Promise<void> {
    const { page } = this.designer;
    const canvas = page.locator('[data-canvas]');
    const { width = 0, height = 0 } = (await canvas.boundingBox()) ?? {};
    await page
      .locator(`[data-palette="${item}"]`)
      .first()
      .dragTo(canvas, { targetPosition: { x: width * x, y: height * y } });
    await expect(page.locator('[data-resource]').first()).toBeVisible();
    await this.fill('Name of the resource', name);
    await expect(this.designer.node(name)).toBeVisible();
  }

  async connect(from: string, to: string, way: RegExp): Promise<void> {
    const { page } = this.designer;
    await this.designer.startConnecting(from, to);
    await page.mouse.up();
    await page.getByRole('menuitem', { name: way }).click();
    await expect(page.getByRole('menu')).toHaveCount(0);
    await this.designer.ready();
  }

  async link(name: string, source: string): Promise<void> {
    await this.press(`Link ${name}`);
    await this.designer.dialog.getByRole('combobox').fill(source);
    await this.designer.dialog.getByRole('option').first().click();
  }

  async allow(port: string): Promise<void> {
    await this.press('Add to rules');
    await this.fill('rules 1 protocol', 'tcp');
    await this.fill('rules 1 port_range_min', port);
    await this.fill('rules 1 port_range_max', port);
  }
}

/** A routed network with a web server that starts after its database. Returns the exported template. */
export async function buildTwoTierStack(designer: Designer): Promise<string> {
  const builder = new Builder(designer);
  await designer.example('Blank stack');
  await builder.drop('OS::Neutron::Net', 'net', 0.2, 0.1);
  await builder.drop('OS::Neutron::Subnet', 'lan', 0.2, 0.26);
  await expect(builder.form.getByText('To do')).toHaveCount(2);
  await builder.link('network', 'net');
  await builder.fill('cidr', '10.0.0.0/24');
  await expect(builder.form.getByText('To do')).toHaveCount(0);
  await builder.drop('OS::Neutron::Router', 'edge', 0.72, 0.1);
  await builder.drop('OS::Neutron::SecurityGroup', 'web_group', 0.72, 0.42);
  await builder.allow('443');
  await builder.drop('OS::Neutron::SecurityGroup', 'db_group', 0.2, 0.42);
  await builder.allow('5432');
  await builder.link('rules 1 remote_ip_prefix', 'lan › cidr');
  await builder.drop('OS::Nova::Server', 'db', 0.2, 0.58);
  await builder.fill('user_data', '#!/bin/sh\napt-get install -y postgresql\n');
  await builder.drop('OS::Nova::Server', 'web', 0.72, 0.58);
  await builder.drop('OS::Cinder::Volume', 'data', 0.2, 0.74);
  await builder.fill('size', '20');
  await builder.press('Make size a parameter');
  await expect(builder.form.getByRole('button', { name: 'size: parameter data_size' })).toBeVisible();
  await builder.drop('OS::Neutron::FloatingIP', 'address', 0.72, 0.74);

  await builder.connect('db', 'lan', /networks\[\]\.subnet/);
  await builder.connect('web', 'lan', /networks\[\]\.subnet/);
  await builder.connect('db', 'db_group', /security_groups/);
  await builder.connect('web', 'web_group', /security_groups/);
  await builder.connect('edge', 'lan', /router interface/);
  await builder.connect('data', 'db', /volume attachment/);
  await builder.connect('address', 'web', /Give web the address/);
  await builder.connect('web', 'db', /only when db is ready/);

  await designer.page.locator('[data-palette="new:output"]').click();
  await builder.fill('Name of the output', 'site');
  await expect(designer.line('site:')).toBeVisible();
  await builder.link('value', 'address › floating_ip_address');
  await expect(builder.form.getByRole('button', { name: /^value: attribute/ })).toBeVisible();
  await expect(designer.page.locator('[data-rule]')).toHaveCount(0);
  return designer.text();
}
