import { buildModel } from '../project/build-model.ts';
import type { Model } from '../project/model.ts';
import type { Project } from '../project/project.ts';
import { baseName } from '../text/paths.ts';
import { listOf, quote } from '../text/wording.ts';

export type DeployCommand = { text: string; notes: string[] };

/**
 * The command that creates the stack, for a POSIX shell in the project's folder. A value that is hidden or still
 * missing comes from a shell variable, so it stays out of the history and the command stops while it is unset.
 */
export function toDeployCommand(project: Project, stackName = ''): DeployCommand {
  const model = buildModel(project);
  const variables = new Set<string>();
  const given = new Map(Object.entries(project.parameters ?? {}));
  const settings = [...model.root.parameters].flatMap(([name, { definition, source }]) => {
    if (source !== 'user' && source !== 'none') return [];
    const value = definition.hidden ? undefined : given.get(name);
    if (value !== undefined) return [{ name, value, word: shellWord(`${name}=${value}`) }];
    // The prefix keeps a parameter called `path` or `user` from taking the shell's own variable.
    let variable = `STACK_${name.replace(/\W/g, '_').toUpperCase()}`;
    while (variables.has(variable)) variable += '_';
    variables.add(variable);
    return [{ name, value: '', word: `${shellWord(`${name}=`)}"\${${variable}:?}"` }];
  });
  const notes = variables.size ? [`Set ${listOf([...variables], 'and', Infinity)} in the shell first.`] : [];
  const name = legalName(stackName || baseName(project.entry).replace(/\.\w+$/, ''), model);
  const join = (lines: string[]): DeployCommand => ({ text: `${lines.join(' \\\n  ')}\n`, notes });
  if (model.target === 'aws') {
    const words = settings.filter((setting) => /^[a-z\d]+$/i.test(setting.name)).map(({ word }) => `  ${word}`);
    if (model.stacks.length > 1) notes.push('Run “aws cloudformation package” first, to upload the nested templates.');
    return join([
      'aws cloudformation deploy',
      `--template-file ${pathWord(project.entry)}`,
      `--stack-name ${name}`,
      ...capabilities(model),
      ...(words.length ? ['--parameter-overrides', ...words] : []),
    ]);
  }
  const [only] = settings;
  if (only && settings.length === 1 && only.value.includes(';')) {
    notes.push(
      `The client cuts a lone --parameter at each semicolon, so give ${quote(only.name)} in an environment file.`,
    );
    settings.pop();
  }
  return join([
    'openstack stack create --wait',
    `--template ${pathWord(project.entry)}`,
    ...(project.environments ?? []).map((path) => `--environment ${pathWord(path)}`),
    ...settings.map(({ name, word }) => `--parameter${name.startsWith('-') ? '=' : ' '}${word}`),
    name,
  ]);
}

function capabilities({ stacks }: Model): string[] {
  const types = stacks.flatMap(({ resources }) => [...resources.values()].map(({ typeName }) => typeName));
  const needed = [
    ...(types.some((type) => /^AWS::(IAM|Serverless)::/.test(type)) ? ['CAPABILITY_NAMED_IAM'] : []),
    ...(stacks.some(({ template }) => template.transformed) ? ['CAPABILITY_AUTO_EXPAND'] : []),
  ];
  return needed.length ? [`--capabilities ${needed.join(' ')}`] : [];
}

function legalName(wanted: string, { target }: Model): string {
  const name = wanted.replace(target === 'aws' ? /[^a-z\d-]+/gi : /[^\w.-]+/g, '-').replace(/^[^a-z]+/i, '');
  return name.slice(0, 128) || 'stack';
}

const pathWord = (path: string): string => shellWord(path.startsWith('-') ? `./${path}` : path);

/** One word for the shell. What could steer a terminal is spelled as bytes, so that the command is safe to paste. */
function shellWord(text: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(text)) return text;
  const bytes = (run: string): string =>
    [...new TextEncoder().encode(run)].map((byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('');
  return `'${text.replaceAll("'", "'\\''").replace(/[\p{Cc}\p{Bidi_Control}]+/gu, (run) => `'$'${bytes(run)}''`)}'`;
}
