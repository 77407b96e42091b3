import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, test } from '@playwright/test';
import { Designer } from './designer.ts';

const NAMES_URLS = `heat_template_version: 2021-04-16
description: <img src="https://example.invalid/pixel.png">
resources:
  part: { type: 'https://example.invalid/part.yaml' }
  config:
    type: OS::Heat::SoftwareConfig
    properties: { config: { get_file: 'https://example.invalid/boot.sh' } }
`;

test.use({ serviceWorkers: 'allow' });

test('from a sub-path, nothing leaves the origin, and after one visit it works offline', async ({
  page,
  context,
  baseURL,
}) => {
  // A static host that keeps the site under /tools/hotplate/, and can bring out a new release.
  let release = '';
  const paths: string[] = [];
  const host = createServer(async (request, response) => {
    const path = request.url?.replace(/^\/tools\/hotplate\//, '') ?? '';
    paths.push(request.url ?? '');
    const answer = await fetch(`${baseURL}/${path}`);
    response.writeHead(path === request.url ? 404 : answer.status, {
      'content-type': answer.headers.get('content-type') ?? '',
    });
    response.end(
      Buffer.concat([
        Buffer.from(await answer.arrayBuffer()),
        Buffer.from(path === 'service-worker.js' ? release : ''),
      ]),
    );
  }).listen(0, '127.0.0.1');
  await once(host, 'listening');
  const site = `http://127.0.0.1:${(host.address() as AddressInfo).port}/tools/hotplate/`;
  const requests: string[] = [];
  const violations: string[] = [];
  context.on('request', (request) => requests.push(request.url()));
  page.on('console', (message) => /Content Security Policy/i.test(message.text()) && violations.push(message.text()));
  const designer = new Designer(page);

  try {
    await page.goto(site);
    await designer.paste(NAMES_URLS);
    await expect(designer.node('part')).toBeVisible();
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    expect(requests.filter((url) => /^(http|ws)/.test(url) && !url.startsWith(site))).toEqual([]);
    expect(paths.filter((path) => !path.startsWith('/tools/hotplate/') || path.includes('/assets/aws/'))).toEqual([]);
    expect(violations).toEqual([]);
    // Another port is another origin, and the policy refuses it although it would answer.
    expect(
      await page.evaluate(
        (url) =>
          fetch(url, { mode: 'no-cors' }).then(
            () => 'sent',
            () => 'refused',
          ),
        baseURL ?? '',
      ),
    ).toBe('refused');

    release = '// a new release';
    await page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => undefined));
    await expect
      .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting !== null))
      .toBe(true);
    expect(await designer.text()).toBe(NAMES_URLS);
  } finally {
    host.closeAllConnections();
    host.close();
  }

  const offline = new Designer(await context.newPage());
  await offline.page.goto(site);
  await offline.open({ 'other.yaml': 'heat_template_version: rocky\nresources:\n  net: { type: OS::Neutron::Net }\n' });
  await expect(offline.node('net')).toBeVisible();
});

test('when the editor cannot load, the text can still be exported', async ({ browser, baseURL }) => {
  const page = await (await browser.newContext({ baseURL, serviceWorkers: 'block' })).newPage();
  await page.route(/\/assets\/editor-[^/]*\.js$/, (route) => route.abort());
  await page.goto('/');
  const designer = new Designer(page);
  await designer.choose({ 'main.yaml': NAMES_URLS });
  await expect(designer.node('config')).toBeVisible();
  await expect(page.getByRole('alert').filter({ hasText: /editor/i })).toBeVisible();
  expect(await designer.text()).toBe(NAMES_URLS);
  await page.context().close();
});
