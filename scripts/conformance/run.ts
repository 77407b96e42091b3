import { existsSync, readdirSync } from 'node:fs';
import { printable } from '../../src/core/index.ts';
import { SHARED, type Suite } from './suite.ts';

const folder = new URL('suites/', import.meta.url);
const known = readdirSync(folder).flatMap((name) => name.match(/^([\w-]+)\.ts$/)?.[1] ?? []);
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));

if (unknown !== undefined) {
  console.error(`There is no suite called "${unknown}". The suites are: ${known.join(', ')}.`);
  process.exit(2);
}
if (!existsSync(SHARED)) {
  console.error(`Conformance needs the corpus, the cases and the oracle in ${SHARED}, which does not exist.`);
  process.exit(2);
}
for (const name of asked.length ? asked : known) {
  if (!(await passes(name))) process.exitCode = 1;
}

async function passes(name: string): Promise<boolean> {
  try {
    const { run }: { run: Suite } = await import(new URL(`${name}.ts`, folder).href);
    const { compared, disagreements, notes = [] } = await run();
    for (const { subject, problem } of disagreements) console.log(printable(`${name}: ${subject}: ${problem}`));
    console.log([`${name}: ${compared} compared`, `${disagreements.length} disagreements`, ...notes].join(', '));
    return compared > 0 && disagreements.length === 0;
  } catch (error) {
    console.error(`${name}: could not run:`, error);
    return false;
  }
}
