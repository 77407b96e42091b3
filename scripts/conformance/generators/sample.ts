import type { Data } from '../../../src/core/index.ts';
import type { Random } from './random.ts';

/** A small project. Text is written as it is, and other data as YAML or JSON. */
export type Sample = {
  template: Data;
  environment?: Data;
  files?: Record<string, Data>;
  parameters?: Record<string, string>;
};

export type Generator = (random: Random) => Sample;

export const OLD_VERSIONS = ['2013-05-23', '2014-10-16', '2015-04-30', '2015-10-15', '2016-04-08'];

/** Those that have conditions. */
export const NEW_VERSIONS = [
  ...['2016-10-14', '2017-02-24', '2017-09-01', '2018-03-02', '2018-08-31', '2021-04-16'],
  ...['newton', 'ocata', 'pike', 'queens', 'rocky', 'wallaby'],
];

/** One value of each shape, for places that expect another. */
export const ODD_VALUES: readonly Data[] = [
  ...[null, true, false, 0, -1, 7, 1.5, 70000],
  ...['', 'text', '7', ' 7', '1.5', 'True', 'yes', 'a,b', '{"a": 1}'],
  ...[[], ['a'], [1, 2], [null], [['a']], [{ a: 'b' }], {}, { a: 'b' }],
];

export function hot(version: string, sections: Record<string, Data>): Data {
  return { heat_template_version: version, ...sections };
}

export function misspelt(random: Random, word: string): string {
  const at = random.below(Math.max(1, word.length));
  return random.pick([word.slice(0, at) + word.slice(at + 1), `${word}z`, `${word.slice(0, at)}q${word.slice(at)}`]);
}
