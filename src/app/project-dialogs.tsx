import { useMemo } from 'react';
import type { FileChange } from '../core/index.ts';
import { DiffView } from '../features/dialogs/diff-view.tsx';
import { ConflictDialog } from '../features/disk/conflict-dialog.tsx';
import { ExportDialog } from '../features/export/export-dialog.tsx';
import { Boundary } from '../ui/boundary.tsx';

export function ProjectDialogs() {
  return (
    <Boundary name="dialog">
      <ExportDialog Diff={FileDiff} />
      <ConflictDialog Diff={FileDiff} />
    </Boundary>
  );
}

function FileDiff({ changes }: { changes: readonly FileChange[] }) {
  const props = useMemo(
    () => ({
      project: { entry: '', files: changes.map(({ path, before = '' }) => ({ path, text: before })) },
      edits: changes.map(({ path, before = '', after = '' }) => ({
        file: path,
        range: { start: 0, end: before.length },
        insert: after,
      })),
    }),
    [changes],
  );
  return <DiffView {...props} />;
}
