import { Check, HardDrive, Save, TriangleAlert } from 'lucide-react';
import { useAutosave } from '../../store/autosave.ts';
import { isOnDisk, saveToDisk, unsavedFiles, useDisk } from '../../store/disk.ts';
import { notify, useStore } from '../../store/state.ts';
import { Button } from '../../ui/button.tsx';
import { MOD } from '../../ui/keyboard.ts';

export function SaveState() {
  return useStore(isOnDisk) ? <OnDisk /> : <InBrowser />;
}

function InBrowser() {
  const { pending, problem } = useAutosave();
  if (problem) return <Failure label="Not saved" onClick={() => notify('problem', problem)} />;
  // The words stay put while a write is under way, or they would flicker at every keystroke.
  return (
    <span
      className="toolbar-state"
      aria-busy={pending}
      title="Your work is kept in this browser, under Recent projects"
    >
      <Check aria-hidden /> Autosaved
    </span>
  );
}

function OnDisk() {
  const source = useStore((state) => state.disk?.source);
  const unsaved = useStore((state) => unsavedFiles(state).length > 0);
  const { conflicts, problem } = useDisk();
  if (problem) return <Failure label="Disk not connected" onClick={() => notify('problem', problem)} />;
  if (conflicts.length)
    return <Failure label="Changed on disk" onClick={() => useDisk.setState({ postponed: false })} />;
  return unsaved ? (
    <Button icon={Save} title={`Save to ${source} (${MOD} S)`} onClick={saveToDisk}>
      Save
    </Button>
  ) : (
    <span className="toolbar-state" title={source}>
      <HardDrive aria-hidden /> Saved to disk
    </span>
  );
}

function Failure({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <button type="button" className="toolbar-state failed" onClick={onClick}>
      <TriangleAlert aria-hidden /> {label}
    </button>
  );
}
