import {
  Braces,
  ChevronDown,
  Copy,
  Download,
  FileArchive,
  FileBox,
  FileDiff,
  Image,
  Link,
  Terminal,
} from 'lucide-react';
import { isOnDisk } from '../../store/disk.ts';
import { EXPORT_VIEWS, showExport } from '../../store/export-views.ts';
import { copyFile, exportFile, exportZip } from '../../store/exporting.ts';
import { useStore } from '../../store/state.ts';
import { Button } from '../../ui/button.tsx';
import { MOD } from '../../ui/keyboard.ts';
import { Menu, MenuItem, MenuRule } from '../../ui/menu.tsx';
import { baseName } from '../../ui/wording.ts';

const VIEWS = [
  ['changes', FileDiff],
  ['syntax', Braces],
  ['single', FileBox],
  ['deploy', Terminal],
  ['diagram', Image],
  ['share', Link],
] as const;

export function ExportMenu() {
  const activeFile = useStore((state) => state.activeFile);
  const onDisk = useStore(isOnDisk);
  const forAws = useStore((state) => state.analysis?.report.target === 'aws');
  return (
    <Menu
      trigger={
        <Button tone="primary">
          Export <ChevronDown aria-hidden />
        </Button>
      }
    >
      <MenuItem icon={Download} keys={onDisk ? undefined : `${MOD} S`} onSelect={exportFile}>
        Download {baseName(activeFile)}
      </MenuItem>
      <MenuItem icon={Copy} onSelect={copyFile}>
        Copy to the clipboard
      </MenuItem>
      <MenuItem icon={FileArchive} onSelect={exportZip}>
        Project as a zip
      </MenuItem>
      <MenuRule />
      {VIEWS.filter(([view]) => view !== 'single' || !forAws).map(([view, icon]) => (
        <MenuItem key={view} icon={icon} onSelect={() => showExport(view)}>
          {EXPORT_VIEWS[view]}…
        </MenuItem>
      ))}
    </Menu>
  );
}
