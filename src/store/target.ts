import { convertToHot, loadCatalog, type Project, type Target } from '../core/index.ts';
import { commit } from './history.ts';
import { showFile } from './navigation.ts';
import { currentStack } from './selectors.ts';
import { ask, getState, notify } from './state.ts';
import { settingsOf, textOf } from './work.ts';

/** What most connections on AWS lead to, so that the canvas can offer them before the template names any. */
const USUAL_SERVICES = ['EC2', 'IAM', 'S3', 'Lambda', 'AutoScaling', 'ElasticLoadBalancingV2', 'CloudFormation'];

/** Loads what the page itself needs to know of a project's types. The worker loads its own. */
export async function loadTypes(project: Project, types: readonly string[] = []): Promise<void> {
  await loadCatalog(project, [...USUAL_SERVICES.map((service) => `AWS::${service}::`), ...types]).catch(() =>
    notify('problem', 'Some AWS types could not be loaded, so their properties are not checked. Are you offline?'),
  );
}

/** With no target, it is told from the text. */
export function setTarget(target: Target | undefined): void {
  commit('change the target', [{ kind: 'settings', settings: { ...settingsOf(getState().work.project), target } }]);
}

/** Writes the HOT version beside the template on show, and makes it the entry if that was. */
export function askConvert(): void {
  const state = getState();
  const { project } = state.work;
  const file = currentStack(state)?.file ?? project.entry;
  const result = convertToHot(project, file);
  if (!result.ok) {
    notify('problem', result.reason);
    return;
  }
  let path = '';
  for (let serial = 1; !path || textOf(project, path) !== undefined; serial += 1) {
    path = `${file.replace(/\.\w+$/, '')}.hot${serial > 1 ? `-${serial}` : ''}.yaml`;
  }
  const run = (): void => {
    const entry = file === project.entry ? path : project.entry;
    commit('convert to HOT', [
      { kind: 'file', path, content: { text: result.text } },
      { kind: 'settings', settings: { ...settingsOf(getState().work.project), entry } },
    ]);
    showFile(path);
  };
  const notes =
    result.notes.length > 0 ? result.notes.map((note) => `• ${note}`).join('\n') : 'Everything carries over.';
  const edits = [{ file: path, range: { start: 0, end: 0 }, insert: result.text }];
  ask({
    kind: 'review',
    title: `Convert ${file} to HOT`,
    detail: `${notes}\nThe original stays in the project.`,
    action: 'Convert',
    project,
    plan: { ok: true, edits },
    run,
  });
}
