import { Composer, type Document, Lexer, Parser, visit, type YAMLError } from 'yaml';
import { LIMITS } from '../text/limits.ts';
import { lineEnd } from '../text/lines.ts';
import { buildTree } from './build-tree.ts';
import { joinUnderIndented } from './leniency.ts';
import { characterProblem, fromYamlError, jsonProblem } from './syntax-problems.ts';
import type { YamlDocument, YamlProblem } from './tree.ts';

/** Reads YAML or JSON as Heat does. Broken text gives problems and as much of a tree as can be had. */
export function parseYaml(text: string): YamlDocument {
  const json = /^\s*\{/.test(text);
  const document: YamlDocument = {
    text,
    root: undefined,
    json,
    problems: [],
    readable: true,
    aliases: [],
    shortTags: [],
    duplicates: [],
  };
  // The `yaml` package does not take a lone CR for a line break.
  const source = text.replace(/\r(?!\n)/g, '\n');
  const reading = text.length > LIMITS.fileSize ? tooLarge(text) : readLeniently(source);
  if (reading.first) buildTree(document, reading.first, source, reading.source);
  const fatal = reading.problems.some((problem) => problem.fatal);
  const limited = reading.problems.some((problem) => problem.code === 'limit');
  const format = limited ? undefined : json ? jsonProblem(text, fatal) : characterProblem(text);
  if (format) document.problems.push(format);
  if (!(json && format)) document.problems.push(...firstOfEachKind(reading.problems));
  document.readable = !document.problems.some((problem) => problem.fatal);
  return document;
}

type Reading = {
  source: string;
  first?: Document.Parsed;
  problems: YamlProblem[];
  /** Where each bracket or quote opens that the parser found unclosed. */
  openings: number[];
};

/** One slip usually sets off a run of errors, of which only the first names the cause. */
function firstOfEachKind(problems: readonly YamlProblem[]): YamlProblem[] {
  const sorted = problems.toSorted((a, b) => a.range.start - b.range.start);
  const cause = sorted.find((problem) => problem.fatal);
  if (sorted.some((problem) => problem.code === 'tab' && problem.range.end >= (cause?.range.start ?? 0))) {
    const tabs = sorted.filter((problem) => problem.code === 'tab');
    if (cause?.code === 'tab') return tabs.slice(0, 1);
    return [cause, tabs[0]].filter((problem) => problem !== undefined);
  }
  return sorted.filter((problem) => !problem.fatal || problem === cause).slice(0, 50);
}

function tooLarge(text: string): Reading {
  const megabytes = (size: number): string => `${Math.round(size / 100_000) / 10} MB`;
  return refusal(
    text,
    0,
    `This file has ${megabytes(text.length)} of text. The limit is ${megabytes(LIMITS.fileSize)}.`,
  );
}

function refusal(source: string, offset: number, message: string): Reading {
  const start = Math.max(0, Math.min(offset, source.length - 1));
  return {
    source,
    openings: [],
    problems: [{ code: 'limit', message, range: { start, end: start + 1 }, fatal: true }],
  };
}

const MOST_PASSES = 20;

function readLeniently(source: string): Reading {
  let reading = read(source);
  for (let pass = 0; pass < MOST_PASSES && reading.openings.length > 0; pass += 1) {
    const { text, joined } = joinUnderIndented(reading.source, reading.openings);
    if (!joined[0] || text === reading.source) break;
    const next = read(text);
    // A bracket that really is unclosed may find a partner further on; the error then stays where it is.
    const mendedTo = lineEnd(text, joined[0].end);
    if (next.problems.some((problem) => problem.fatal && problem.range.start <= mendedTo)) break;
    reading = next;
  }
  return reading;
}

/** Heat's reader accepts these. */
const HARMLESS = /^Comments must be separated|^Unresolved tag|^Could not resolve tag/;

function read(source: string): Reading {
  const parser = new Parser();
  // Each use of a tag that the parser does not know would cost an error object.
  const customTags = [...new Set(source.match(/!(Ref|GetAtt|Sub)\b/g))].map((tag) => ({ tag, resolve: String }));
  const composer = new Composer({ schema: 'failsafe', customTags, uniqueKeys: false, resolveKnownTags: false });
  const documents: Document.Parsed[] = [];
  for (const lexeme of new Lexer().lex(source)) {
    for (const token of parser.next(lexeme)) documents.push(...composer.next(token));
    if (parser.stack.length > LIMITS.nesting + 2) {
      return refusal(source, parser.offset, `Maps and lists are nested more than ${LIMITS.nesting} deep here.`);
    }
    if (documents.length > 1) break;
  }
  for (const token of parser.end()) documents.push(...composer.next(token));
  documents.push(...composer.end(true, source.length));

  const [first, second] = documents;
  const errors = (first?.errors ?? []).filter((error) => !HARMLESS.test(error.message)).slice(0, 5000);
  const unclosed = first && errors.length > 0 ? findUnclosed(source, first) : [];
  const problems = errors.slice(0, 200).map((error) => fromYamlError(source, error, openingFor(error, unclosed)));
  if (second) {
    const start = second.range[0];
    const message = 'A second YAML document starts here. Heat reads only files that hold one.';
    problems.push({ code: 'syntax', message, range: { start, end: lineEnd(source, start) }, fatal: false });
  }
  return { source, ...(first && { first }), problems, openings: unclosed };
}

const CLOSERS: Readonly<Record<string, string>> = { '[': ']', '{': '}', '"': '"', "'": "'" };

function findUnclosed(source: string, document: Document.Parsed): number[] {
  const cuts = new Set(
    document.errors.filter((error) => UNCLOSED.test(error.message)).flatMap(({ pos }) => [pos[0], pos[1]]),
  );
  const openings: number[] = [];
  if (cuts.size === 0) return openings;
  visit(document, {
    Node(_key, node) {
      const [start = 0, end = 0, outerEnd = 0] = node.range ?? [];
      const closer = CLOSERS[source.charAt(start)];
      if (!closer || ('items' in node && !node.flow)) return;
      const next = outerEnd + Math.max(0, source.slice(outerEnd, outerEnd + 400).search(/\S|$/));
      const closed = end - start > 1 && source[end - 1] === closer;
      if (!closed || cuts.has(end) || cuts.has(outerEnd) || cuts.has(next)) openings.push(start);
    },
  });
  return openings;
}

const UNCLOSED = /^Flow (sequence|map).*end with|^Missing closing/;

function openingFor(error: YAMLError, unclosed: readonly number[]): number | undefined {
  return UNCLOSED.test(error.message) ? unclosed.findLast((start) => start <= error.pos[0]) : undefined;
}
