import type { Project } from '../project/project.ts';
import { Refusal } from '../yaml/document-editor.ts';
import { addDependency } from './add-dependency.ts';
import { addEntity, addResource } from './add-entity.ts';
import { addSignal } from './add-signal.ts';
import { Draft } from './draft.ts';
import { extractResource } from './extract-resource.ts';
import type { Intent, Plan } from './intent.ts';
import { removeEdge, removeResources } from './remove-references.ts';
import { rename } from './rename.ts';
import { repair } from './repair.ts';
import { replaceText } from './replace-text.ts';
import { waitUntilReady } from './wait-until-ready.ts';

/** Turns intents, taken in order, into the smallest edits that carry them out. All succeed or none does. */
export function plan(project: Project, intents: readonly Intent[]): Plan {
  const draft = new Draft(project);
  try {
    for (const intent of intents) carryOut(draft, intent);
  } catch (error) {
    if (error instanceof Refusal) return { ok: false, reason: error.message };
    throw error;
  }
  return { ok: true, edits: draft.edits, ...(draft.guesses.length > 0 && { guesses: draft.guesses }) };
}

function carryOut(draft: Draft, intent: Intent): void {
  switch (intent.op) {
    case 'add-resource':
      addResource(draft, intent);
      break;
    case 'add-entity':
      addEntity(draft, intent.file, intent.kind, intent.name, intent.value);
      break;
    case 'remove-resources':
      removeResources(draft, intent);
      break;
    case 'rename':
      rename(draft, intent);
      break;
    case 'add-dependency':
      addDependency(draft, intent);
      break;
    case 'wait-until-ready':
      waitUntilReady(draft, intent);
      break;
    case 'add-signal':
      addSignal(draft, intent);
      break;
    case 'remove-edge':
      removeEdge(draft, intent);
      break;
    case 'extract-resource':
      extractResource(draft, intent);
      break;
    case 'replace-text':
      replaceText(draft, intent);
      break;
    case 'repair':
      repair(draft, intent);
      break;
    case 'create-file':
      if (draft.sources.text(intent.file) !== undefined)
        throw new Refusal(`The project already has a file ${intent.file}.`);
      draft.splice(intent.file, [{ range: { start: 0, end: 0 }, insert: intent.text }]);
      break;
    default:
      draft.apply(intent.file, intent);
  }
}
