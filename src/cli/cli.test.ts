import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { request } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import Ajv from 'ajv';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { buildCli } from '../../scripts/build-cli.ts';

const root = fs.mkdtempSync(join(tmpdir(), 'hotplate-cli-'));
let command = '';
beforeAll(async () => {
  command = await buildCli(join(root, 'build'));
});
afterAll(() => fs.rmSync(root, { recursive: true }));

const hot = (body: string): string => `heat_template_version: 2018-08-31\n${body}`;
const net = (key: string): string =>
  hot(`resources:\n  net:  # front\n    type: OS::Neutron::Net\n    properties:\n      ${key}: café\n`);
const parent = (type: string): string => hot(`resources:\n  part: {type: "${type}"}\n`);
const CYCLE = hot(
  'resources:\n  a: {type: OS::Heat::None, depends_on: b}\n  b: {type: OS::Heat::None, depends_on: a}\n',
);

/** A folder of files, and a way to run the real command in it. */
function folderOf(files: Record<string, string | Uint8Array>) {
  const cwd = fs.mkdtempSync(join(root, 'case-'));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(cwd, name)), { recursive: true });
    fs.writeFileSync(join(cwd, name), content);
  }
  const run = (line: string, input = '', env = {}) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [command, ...line.split(' ')], { cwd, input, env });
    return { status, bytes: stdout, out: String(stdout), err: String(stderr) };
  };
  return { run, at: (name: string) => join(cwd, name) };
}

describe('check', () => {
  test('shows the source under a finding, in colour only when asked', () => {
    const { run } = folderOf({ 'main.yaml': net('nmae') });
    const { status, out } = run('check main.yaml');
    expect(status).toBe(1);
    expect(out).toMatch(/^main\.yaml:6:7: error: .*\[unknown-property\]\n {5}6 \| {7}nmae: café\n {7}\| {7}\^{4}\n/);
    expect(out).not.toContain('\x1b');
    expect(run('check main.yaml', '', { FORCE_COLOR: '1' }).out).toContain('\x1b[31merror:');
  });

  test('names a nested file by a path that resolves from the working directory', () => {
    const { run } = folderOf({
      'a/main.yaml': parent('My::Net'),
      'b/env.yaml': 'resource_registry: {My::Net: ../c d/net.yaml}',
      'c d/net.yaml': net('nmae'),
    });
    expect(JSON.parse(run('check a/main.yaml -e b/env.yaml --format json').out).diagnostics).toMatchObject([
      { file: 'c d/net.yaml', line: 6, column: 7, endLine: 6, endColumn: 11, severity: 'error', resources: ['net'] },
    ]);
    const [sarif] = JSON.parse(run('check a/main.yaml -e b/env.yaml --format sarif').out).runs;
    expect(sarif.tool.driver.rules[0].id).toBe('unknown-property');
    expect(sarif.results[0].locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: 'c%20d/net.yaml' },
      region: { startLine: 6, startColumn: 7 },
    });
  });

  test('writes SARIF that its schema accepts', () => {
    const load = createRequire(import.meta.url);
    const schema = load('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
    const validate = new Ajv({ allErrors: true, schemaId: 'auto' })
      .addMetaSchema(load('ajv/lib/refs/json-schema-draft-04.json'))
      .compile(schema);
    const { run } = folderOf({
      'A <b>.YAML': CYCLE,
      'b#é.yaml': net('nmae'),
      'c.yaml': hot('a: ['),
      'd/ok.yaml': net('name'),
    });
    for (const [path, least] of [
      ['.', 3],
      ['d', 0],
    ] as const) {
      const log = JSON.parse(run(`check ${path} --format sarif`).out);
      expect(log.runs[0].results.length).toBeGreaterThanOrEqual(least);
      expect([validate(log), validate.errors]).toEqual([true, null]);
      expect(validate({ ...log, version: '3' })).toBe(false);
    }
  });

  test('refuses a project of too many files', () => {
    const names = Array.from({ length: 5001 }, (_, index) => `f${index}`);
    const main = hot(`outputs:\n  all:\n    value:\n${names.map((name) => `      - get_file: ${name}\n`).join('')}`);
    const { run } = folderOf({ ...Object.fromEntries(names.map((name) => [name, 'x'])), 'main.yaml': main });
    expect(run('check main.yaml')).toMatchObject({ status: 2, err: expect.stringContaining('more than 5000 files') });
  }, 60_000);

  test('finds the templates in a folder, and reports a nested one once', () => {
    const { run } = folderOf({
      'main.yaml': parent('lib/net.yaml'),
      'lib/net.yaml': net('nmae'),
      'ci.yaml': 'jobs: 1',
    });
    expect(JSON.parse(run('check . --format json').out).diagnostics).toMatchObject([
      { file: 'lib/net.yaml', stack: 'part' },
    ]);
  });

  test('reads standard input and -P', () => {
    const { run } = folderOf({});
    const template = hot('parameters: {a: {type: number}, b: {type: number}}');
    expect(run('check - -P a=1;b=2', template).status).toBe(0);
    expect(run('check - -P a=1 -P b=x', template)).toMatchObject({
      status: 1,
      out: expect.stringContaining('<stdin>:2:'),
    });
  });

  test('checks against the types of a cloud', () => {
    const types = JSON.stringify({
      resource_type: 'Acme::Box',
      properties: { size: { type: 'integer', required: true } },
    });
    const { run } = folderOf({ 'main.yaml': parent('Acme::Box'), 'types.json': types });
    expect(run('check main.yaml').status).toBe(0);
    expect(run('check main.yaml --types types.json').out).toContain('[missing-property]');
  });

  test('judges a template for the engine that it is told', () => {
    const { run } = folderOf({
      'main.yaml':
        'AWSTemplateFormatVersion: "2010-09-09"\nResources: {Disk: {Type: "AWS::EC2::VPC", Properties: {EnableDnsSupport: true}}}',
    });
    expect(run('check main.yaml --target heat').out).toContain('[unknown-property]');
    expect(run('check main.yaml --target aws').status).toBe(0);
  });

  test('never lets a template steer the terminal', () => {
    const { run } = folderOf({ 'main.yaml': net('"\\e[2J\\x9b\u202e"') });
    expect(run('check main.yaml').out).toContain('"\\x1b[2J\\x9b\\u202e"');
    for (const format of ['text', 'json', 'sarif']) {
      expect(run(`check main.yaml --format ${format}`).out).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    }
  });

  test('goes on after a path that it cannot read', () => {
    const { status, out, err } = folderOf({ 'main.yaml': net('nmae') }).run('check gone.yaml main.yaml');
    expect([status, err]).toEqual([2, 'hotplate: cannot read gone.yaml: there is no such file\n']);
    expect(out).toContain('[unknown-property]');
  });
});

test.each([
  ['check', 'missing required argument'],
  ['chekc main.yaml', 'Did you mean check'],
  ['check main.yaml --format xml', 'text, json, sarif'],
  ['check main.yaml -P size', 'KEY=VALUE'],
  ['check main.yaml -e gone.yaml', 'gone.yaml'],
  ['check main.yaml --types main.yaml', 'not JSON'],
  ['check - -e -', 'only one file'],
  ['check empty', 'no template in empty'],
  ['graph empty/picture.png', 'binary'],
  ['graph empty', 'it is a folder'],
  ['fix - --write', 'not standard input'],
  ['serve gone.yaml', 'no such file'],
  ['serve empty -e main.yaml', 'lies outside'],
  ['serve --port 70000', '0 to 65535'],
  ['explain unknown-propety', 'did you mean unknown-property'],
])('"%s" is a wrong call', (line, reason) => {
  const { run } = folderOf({
    'main.yaml': net('name'),
    'empty/picture.png': Uint8Array.of(0x89, 0x50, 0, 0, 0, 1, 2, 3),
  });
  expect(run(line)).toMatchObject({ status: 2, out: '', err: expect.stringContaining(reason) });
});

test.each([
  ['--help', /graph \[options\] <file>/],
  ['--version', /^\d+\.\d+\.\d+\n$/],
  ['explain', /unknown-property/],
  ['explain unknown-property', /Wrong:.*nmae.*Right:/s],
  ['explain OS::Nova::Server', /flavor: string, required/],
])('"%s" informs', (line, text) => {
  expect(folderOf({}).run(line)).toMatchObject({ status: 0, out: expect.stringMatching(text) });
});

describe('graph', () => {
  test('prints a graph that has errors', () => {
    const { run } = folderOf({ 'main.yaml': CYCLE });
    const { status, out } = run('graph main.yaml');
    expect(status).toBe(0);
    expect(JSON.parse(out)).toEqual({
      dialect: 'hot',
      resources: ['a', 'b'].map((name) => ({ name, type: 'OS::Heat::None', enabled: true })),
      edges: [
        { from: 'a', to: 'b', kinds: ['explicit'] },
        { from: 'b', to: 'a', kinds: ['explicit'] },
      ],
      cycles: [['a', 'b']],
      waves: [['a', 'b']],
    });
    expect(run('graph main.yaml --format mermaid').out).toContain('r0 ==> r1');
    expect(run('graph main.yaml --format dot').out).toContain('"a" -> "b"');
    expect(run('graph main.yaml --format svg').out).toMatch(/^<svg.*a needs b.*<\/svg>\n$/s);
  });

  test('says why there is none', () => {
    const result = folderOf({}).run('graph -', hot('resources: [a'));
    expect(result).toMatchObject({ status: 1, out: '', err: expect.stringMatching(/<stdin>:2:.*no graph/s) });
    expect(folderOf({}).run('graph -', '')).toMatchObject({ status: 1, out: '' });
  });
});

describe('fix', () => {
  const utf16 = (text: string) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');

  test('prints the template in its own encoding, changed only where it was wrong', () => {
    const latin = Buffer.from(net('name'), 'latin1');
    const { run, at } = folderOf({ 'wrong.yaml': utf16(net('nmae')), 'right.yaml': latin });
    expect(run('fix wrong.yaml')).toMatchObject({ status: 0, bytes: utf16(net('name')) });
    expect(fs.readFileSync(at('wrong.yaml'))).toEqual(utf16(net('nmae')));
    expect(run('fix right.yaml')).toMatchObject({ status: 0, bytes: latin, err: '' });
  });

  test('makes a choice only with --review', () => {
    const { run } = folderOf({ 'main.yaml': net('colour') });
    expect(run('fix main.yaml')).toMatchObject({ status: 1, out: net('colour') });
    expect(run('fix main.yaml --review')).toMatchObject({ status: 0, out: expect.not.stringContaining('colour') });
  });

  test('rewrites a nested file only with --write, keeping its link, mode and encoding', () => {
    const { run, at } = folderOf({ 'main.yaml': parent('net.yaml'), 'lib/net.yaml': utf16(net('nmae')) });
    fs.symlinkSync('lib/net.yaml', at('net.yaml'));
    fs.chmodSync(at('lib/net.yaml'), 0o640);
    const untouched = fs.statSync(at('main.yaml')).ino;
    expect(run('fix main.yaml')).toMatchObject({
      out: parent('net.yaml'),
      err: expect.stringContaining('net.yaml would change'),
    });
    expect(run('fix main.yaml --write')).toMatchObject({ status: 0, out: '' });
    expect(fs.readFileSync(at('lib/net.yaml'))).toEqual(utf16(net('name')));
    expect(fs.statSync(at('lib/net.yaml')).mode & 0o777).toBe(0o640);
    expect(fs.lstatSync(at('net.yaml')).isSymbolicLink()).toBe(true);
    expect(fs.statSync(at('main.yaml')).ino).toBe(untouched);
    expect(fs.readdirSync(at('lib'))).toEqual(['net.yaml']);
  });
});

test('serve gives the site, and nothing else, to requests for a local host name', async () => {
  const { run } = folderOf({});
  expect(run('serve --port 0')).toMatchObject({ status: 2, err: expect.stringContaining('npm run build') });
  fs.mkdirSync(join(root, 'dist'));
  fs.writeFileSync(join(root, 'dist/index.html'), '<h1>Designer</h1>');
  const server = spawn(process.execPath, [command, 'serve', '--port', '0']);
  try {
    const port = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(String(await once(server.stdout, 'data')))?.[1];
    const statusOf = async (options: object) => {
      const [response] = await once(request({ host: '127.0.0.1', port, agent: false, ...options }).end(), 'response');
      return response.resume().statusCode;
    };
    expect(await (await fetch(`http://127.0.0.1:${port}/`)).text()).toBe('<h1>Designer</h1>');
    expect(await statusOf({ headers: { host: 'elsewhere.example' } })).toBe(403);
    expect(await statusOf({ method: 'POST' })).toBe(405);
    expect(await statusOf({ path: '/../build/hotplate.mjs' })).toBe(404);
    expect(await statusOf({ path: '/%zz' })).toBe(404);
    expect(run(`serve --port ${port}`)).toMatchObject({ status: 2, err: expect.stringContaining('in use') });
  } finally {
    server.kill();
  }
});

test('diff says what an update destroys, and fails on it only when asked', () => {
  const disk = (zone: string) =>
    hot(`resources:\n  disk: {type: OS::Cinder::Volume, properties: {size: 1, availability_zone: ${zone}}}\n`);
  const { run } = folderOf({ 'old.yaml': disk('east'), 'new.yaml': disk('west') });
  expect(run('diff old.yaml new.yaml')).toMatchObject({
    status: 0,
    out: expect.stringMatching(/^± disk .* replaced.*\n {4}Loses the volume/),
  });
  const { status, out } = run('diff old.yaml new.yaml --format json --fail-on replace');
  expect(status).toBe(1);
  expect(JSON.parse(out).changes).toMatchObject([
    { resource: 'disk', action: 'replace', property: 'availability_zone', line: 3 },
  ]);
  expect(run('diff old.yaml old.yaml --fail-on replace')).toMatchObject({ status: 0, out: 'No resource changes.\n' });
});

test('an AWS template is checked against its catalog, and converts only as one for Heat', () => {
  const { run } = folderOf({
    'aws.yaml': 'Resources:\n  Queue: {Type: AWS::SQS::Queue, Properties: {DelaySecnods: 1}}\n',
    'heat.yaml': "HeatTemplateFormatVersion: '2012-12-12'\nResources:\n  Net: {Type: OS::Neutron::Net}\n",
  });
  expect(run('check aws.yaml').out).toContain('Did you mean "DelaySeconds"?');
  expect(run('convert aws.yaml')).toMatchObject({ status: 2, err: expect.stringContaining('written for AWS') });
  expect(run('convert heat.yaml').out).toBe(
    "heat_template_version: '2018-08-31'\nresources:\n  Net: {type: OS::Neutron::Net}\n",
  );
});
