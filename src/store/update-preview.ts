import { create } from 'zustand';
import {
  type Action,
  decodeText,
  type Project,
  previewUpdate,
  type ResourceChange,
  type UpdatePreview,
} from '../core/index.ts';
import { resourceId } from '../layout/picture.ts';
import { openStack, revealText } from './navigation.ts';
import { getState, notify, setState, useStore } from './state.ts';
import { loadTypes } from './target.ts';

type UpdateState = {
  open: boolean;
  /** A file that stands for the running stack. With none, the project as it was opened does. */
  other?: { name: string; text: string };
  preview?: UpdatePreview;
  /** The changes of the stack on show, by resource. */
  shown: ReadonlyMap<string, ResourceChange>;
};

const NONE = new Map<string, ResourceChange>();

export const useUpdate = create<UpdateState>(() => ({ open: false, shown: NONE }));

export const ACTION_LABELS: Readonly<Record<Action, string>> = {
  refuse: 'Refused',
  remove: 'Removed',
  replace: 'Replaced',
  'may-replace': 'May be replaced',
  update: 'Updated in place',
  add: 'Added',
};

function runningProject(): Project {
  const { baseline, work } = getState();
  const { other } = useUpdate.getState();
  // The values in the parameters pane are taken to be those of the running stack too.
  const opened = { ...baseline, parameters: work.project.parameters, target: work.project.target };
  if (!other) return opened;
  return {
    ...opened,
    files: [{ path: opened.entry, text: other.text }, ...opened.files.filter(({ path }) => path !== opened.entry)],
  };
}

function refresh(compare: boolean): void {
  const { analysis, stackId } = getState();
  const { open, preview: last } = useUpdate.getState();
  const preview =
    !open || !analysis ? undefined : compare || !last ? previewUpdate(runningProject(), analysis.project) : last;
  const here = preview?.ok ? preview.changes.filter(({ stack }) => stack === stackId) : [];
  useUpdate.setState({
    preview,
    shown: here.length > 0 ? new Map(here.map((change) => [change.resource, change])) : NONE,
  });
}

useStore.subscribe((state, previous) => {
  if (state.session !== previous.session)
    useUpdate.setState({ open: false, other: undefined, preview: undefined, shown: NONE });
  else if (useUpdate.getState().open && (state.analysis !== previous.analysis || state.stackId !== previous.stackId))
    refresh(state.analysis !== previous.analysis);
});

export function toggleUpdatePreview(): void {
  const open = !useUpdate.getState().open;
  useUpdate.setState({ open });
  if (open) setState({ sidebar: getState().sidebar ?? 'types', wide: false });
  refresh(true);
}

/** With no file, the baseline is the project as opened again. */
export async function compareWith(file: File | undefined): Promise<void> {
  const read = file && decodeText(new Uint8Array(await file.arrayBuffer()));
  if (read && !read.ok) {
    notify('problem', `${file.name} cannot be read: ${read.reason}`);
    return;
  }
  useUpdate.setState({ other: file && read && { name: file.name, text: read.text } });
  await loadTypes(runningProject());
  refresh(true);
}

export function revealChange({ stack, resource, place }: ResourceChange): void {
  openStack(stack);
  if (!place) return;
  setState({ selection: [resourceId(resource)], canvasFocus: { ids: [resourceId(resource)] } });
  revealText(place);
}
