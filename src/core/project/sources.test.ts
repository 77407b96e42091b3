import { expect, test } from 'vitest';
import { analyze } from '../analyze.ts';
import { Sources } from './sources.ts';

test('an edit in one file of a hundred parses only that file again', () => {
  const template = (resources: string) => `heat_template_version: rocky\nresources:\n${resources}`;
  const parts = Array.from({ length: 99 }, (_unused, at) => ({
    path: `part${at}.yaml`,
    text: template('  net: { type: OS::Neutron::Net }\n'),
  }));
  const main = {
    path: 'main.yaml',
    text: template(parts.map(({ path }, at) => `  r${at}: { type: ${path} }\n`).join('')),
  };
  expect(analyze({ files: [main, ...parts], entry: 'main.yaml' }).stacks).toHaveLength(100);

  const parses = (files) => files.map(({ path }) => new Sources(files).document(path));
  const before = parses([main, ...parts]);

  const edited = { path: 'part0.yaml', text: template('  net: { type: OS::Neutron::Net, depends_on: net }\n') };
  const { diagnostics } = analyze({ files: [main, edited, ...parts.slice(1)], entry: 'main.yaml' });
  expect(diagnostics.map(({ rule, file }) => [rule, file])).toEqual([['dependency-cycle', 'part0.yaml']]);
  const after = parses([main, edited, ...parts.slice(1)]);
  expect(after.filter((document) => !before.includes(document)).map(({ text }) => text)).toEqual([edited.text]);
});
