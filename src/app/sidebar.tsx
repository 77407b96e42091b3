import { Tabs } from 'radix-ui';
import type { ComponentType } from 'react';
import { FilesPane } from '../features/files/files-pane.tsx';
import { PalettePane } from '../features/palette/palette-pane.tsx';
import { ParametersPane } from '../features/parameters/parameters-pane.tsx';
import { type SidebarView, setState } from '../store/state.ts';
import { Boundary } from '../ui/boundary.tsx';

const VIEWS: readonly { id: SidebarView; title: string; Pane: ComponentType }[] = [
  { id: 'types', title: 'Types', Pane: PalettePane },
  { id: 'files', title: 'Files', Pane: FilesPane },
  { id: 'parameters', title: 'Parameters', Pane: ParametersPane },
];

export function Sidebar({ view }: { view: SidebarView }) {
  return (
    <Tabs.Root asChild value={view} onValueChange={(id) => setState({ sidebar: id as SidebarView })}>
      <section className="pane sidebar" aria-label="Sidebar">
        <Tabs.List className="pane-bar" aria-label="Sidebar views">
          {VIEWS.map(({ id, title }) => (
            <Tabs.Trigger key={id} value={id} className="sidebar-tab">
              {title}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {VIEWS.map(({ id, title, Pane }) => (
          <Tabs.Content key={id} value={id} className="sidebar-view" tabIndex={-1}>
            <Boundary name={`${title} pane`}>
              <Pane />
            </Boundary>
          </Tabs.Content>
        ))}
      </section>
    </Tabs.Root>
  );
}
