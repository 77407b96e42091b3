import { stringify } from 'yaml';
import { type Project, type StackView, toParameterFile, toSingleFile } from '../../../src/core/index.ts';
import { analyzeFile } from '../analyze-file.ts';
import { readCorpus } from '../corpus.ts';
import { judgeProjects } from '../oracle.ts';
import type { Disagreement, Suite } from '../suite.ts';

/** One nested template has an expiry date in the past as a default. Heat meets it on creation there, and on validation once flat. */
const STALE_DATE = /Expiration time is out of date/;
const TYPE_NAMES: Record<string, string> = { list: 'comma_delimited_list' };

/** `edges` are those that the flat template must have among the resources of the wrapped one. */
type Trial = { subject: string; project: Project; edges?: string[] };

/**
 * Heat accepts the corpus as single files, each alone in a folder with its exported environment. Few corpus projects
 * nest, so each HOT template is also wrapped in a parent, and must keep its edges when it is flattened into that.
 */
export const run: Suite = async () => {
  const disagreements: Disagreement[] = [];
  const asked: Trial[] = [];
  let [flattened, incomplete] = [0, 0];
  for (const trial of await trials()) {
    const result = toSingleFile(trial.project);
    if (!result.ok) disagreements.push({ subject: trial.subject, problem: result.reason });
    else if (result.left.length) incomplete += 1;
    else {
      const files = [
        { path: 'main.yaml', text: result.text },
        { path: 'env.yaml', text: toParameterFile(trial.project, { secrets: true }).text },
      ];
      flattened += result.flattened.length;
      // A stack inside the wrapped one changes its names and edges when it is flattened in turn.
      const edges = result.flattened.length === 1 ? trial.edges : undefined;
      asked.push({ ...trial, edges, project: { files, entry: 'main.yaml', environments: ['env.yaml'] } });
    }
  }
  const verdicts = await judgeProjects(asked.map(({ project }) => project));
  for (const [at, { subject, edges = [] }] of asked.entries()) {
    const verdict = verdicts[at];
    const lost = edges.find((edge) => !verdict?.edges?.some((pair) => pair.join(' ') === edge));
    if (STALE_DATE.test(verdict?.error ?? '')) continue;
    if (!verdict?.valid) disagreements.push({ subject, problem: `refused as one file: ${verdict?.error}` });
    else if (lost) disagreements.push({ subject, problem: `loses the edge ${lost}` });
  }
  const notes = [`${flattened} nested stacks flattened`, `${incomplete} more list what still needs a file`];
  return { compared: asked.length, disagreements, notes };
};

async function trials(): Promise<Trial[]> {
  const found: Trial[] = [];
  for (const verdict of readCorpus()) {
    if (!verdict.judged || !verdict.valid) continue;
    const { project, report } = await analyzeFile(verdict.path, verdict.environments, verdict.placeholders, 'heat');
    const [stack] = report.stacks;
    if (project.files.length > 1) found.push({ subject: verdict.file, project });
    if (stack?.dialect !== 'hot' || !project.entry.endsWith('.yaml')) continue;
    const edges = verdict.edges?.map(([from, to]) => `inner_${from} inner_${to}`);
    found.push({ subject: `${verdict.file}, wrapped`, project: wrapped(project, stack), edges });
  }
  return found;
}

/** A parent that passes on each value that was given, waits before and after, and reads every output. */
function wrapped(project: Project, { parameters, outputs, version }: StackView): Project {
  const given = parameters.filter(({ source }) => source === 'user' || source === 'environment');
  const parent = {
    heat_template_version: version,
    parameters: Object.fromEntries(given.map(({ name, type }) => [name, { type: TYPE_NAMES[type] ?? type }])),
    resources: {
      before: { type: 'OS::Heat::None' },
      inner: {
        type: project.entry,
        depends_on: 'before',
        properties: Object.fromEntries(given.map(({ name }) => [name, { get_param: name }])),
      },
      after: { type: 'OS::Heat::None', depends_on: 'inner' },
    },
    outputs: Object.fromEntries(outputs.map(({ name }) => [name, { value: { get_attr: ['inner', name] } }])),
  };
  const text = stringify(parent, { version: '1.1' });
  return { ...project, entry: '/parent.yaml', files: [...project.files, { path: '/parent.yaml', text }] };
}
