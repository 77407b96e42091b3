import { useMemo } from 'react';
import { mergeTexts } from '../../core/index.ts';
import { settleConflict, useDisk } from '../../store/disk.ts';
import { useStore } from '../../store/state.ts';
import { textOf } from '../../store/work.ts';
import { Button } from '../../ui/button.tsx';
import { DiffView } from '../../ui/diff-view.tsx';
import { Modal } from '../../ui/modal.tsx';

const postpone = () => useDisk.setState({ postponed: true });

export function ConflictDialog() {
  const file = useDisk(({ conflicts, postponed }) => (postponed ? undefined : conflicts[0]));
  const mine = useStore(({ work }) => file && textOf(work.project, file.path));
  const changes = useMemo(() => (file ? [{ path: file.path, before: mine, after: file.text }] : []), [file, mine]);
  const base = useStore(({ saved }) => file && saved.get(file.path));
  const merged = useMemo(
    () => (file && base && mine ? mergeTexts(base, mine, file.text) : undefined),
    [file, base, mine],
  );
  if (!file) return null;
  return (
    <Modal
      key={file.path}
      wide
      title={`${file.path} has changed on disk`}
      detail="You have changed it here too. Lines marked − are yours, and lines marked + are on disk. If you keep yours, the next save replaces the file."
      onClose={postpone}
    >
      <DiffView changes={changes} />
      <div className="modal-actions">
        {/* The question can come up in the middle of typing, where a stray key must decide nothing. */}
        <Button data-initial-focus onClick={postpone}>
          Decide later
        </Button>
        <Button onClick={() => settleConflict(file, file.text)}>Use the disk’s</Button>
        <Button onClick={() => settleConflict(file)}>Keep mine</Button>
        {merged !== undefined && (
          <Button tone="primary" onClick={() => settleConflict(file, merged)}>
            Merge both
          </Button>
        )}
      </div>
    </Modal>
  );
}
