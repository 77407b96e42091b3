import './palette.css';
import { ChevronRight, CloudUpload } from 'lucide-react';
import { type KeyboardEvent, useMemo, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { catalogOf, type ResourceType } from '../../core/index.ts';
import { addResource, TYPE_DRAG } from '../../store/gestures.ts';
import { addTypeFiles } from '../../store/opening.ts';
import { currentStack } from '../../store/selectors.ts';
import { getState, useStore } from '../../store/state.ts';
import { textOf } from '../../store/work.ts';
import { Button } from '../../ui/button.tsx';
import { chooseFiles } from '../../ui/choose-files.ts';
import { SearchField } from '../../ui/search-field.tsx';
import { TypeIcon } from '../../ui/type-icon.tsx';
import { COMMON, groupsOf, labelOf, searchTypes } from './type-list.ts';

export function PalettePane() {
  const dialect = useStore((state) => currentStack(state)?.dialect ?? 'hot');
  const typeTexts = useStore(
    useShallow(({ work: { project } }) => project.typeFiles?.map((path) => textOf(project, path)) ?? []),
  );
  // Of the whole project, only the type files change the catalog.
  const types = useMemo(() => {
    const catalog = catalogOf(getState().work.project);
    return catalog
      .names()
      .flatMap((name) => catalog.get(name) ?? [])
      .filter(({ support }) => support !== 'hidden');
  }, [typeTexts]);
  const groups = useMemo(() => groupsOf(types, dialect), [types, dialect]);
  const [query, setQuery] = useState('');
  const [opened, setOpened] = useState<readonly string[]>([COMMON]);
  const found = query.trim() ? searchTypes(types, query, dialect) : undefined;

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the arrow keys only move among the controls inside.
    <div className="pane" onKeyDown={moveFocus}>
      <SearchField
        label="Search types"
        value={query}
        onChange={({ target }) => setQuery(target.value)}
        onKeyDown={({ key }) => key === 'Enter' && found?.[0] && addResource(found[0].name)}
      />
      <div className="pane-body palette">
        {found?.map((type) => (
          <Entry key={type.name} type={type} detailed />
        ))}
        {found?.length === 0 && <p className="empty">No type matches “{query}”.</p>}
        {!found &&
          groups.map(({ title, members }) => {
            const open = opened.includes(title);
            const toggle = () => setOpened(open ? opened.filter((other) => other !== title) : [...opened, title]);
            return (
              <div key={title}>
                <button type="button" className="palette-group" aria-expanded={open} onClick={toggle}>
                  <ChevronRight aria-hidden />
                  <span className="clip spacer">{title}</span>
                  {members.length}
                </button>
                {open && members.map((type) => <Entry key={type.name} type={type} />)}
              </div>
            );
          })}
      </div>
      <div className="palette-foot">
        <Button
          small
          tone="quiet"
          icon={CloudUpload}
          title="Takes the output of: openstack orchestration resource type show -f json"
          onClick={() => chooseFiles('files').then(addTypeFiles)}
        >
          Add your cloud’s types
        </Button>
      </div>
    </div>
  );
}

function Entry({ type, detailed }: { type: ResourceType; detailed?: boolean }) {
  return (
    <button
      type="button"
      className="palette-entry"
      data-palette={type.name}
      draggable
      aria-label={`Add ${type.name}`}
      title={`${type.name}\n${type.summary}`}
      onClick={() => addResource(type.name)}
      onDragStart={({ dataTransfer }) => {
        dataTransfer.setData(TYPE_DRAG, type.name);
        dataTransfer.effectAllowed = 'copy';
      }}
    >
      <TypeIcon type={type.name} />
      <span className="palette-text">
        <span className="clip">{labelOf(type)}</span>
        {(detailed || type.support === 'deprecated') && (
          <small className="clip soft">
            {type.support === 'deprecated' ? `${type.service} · deprecated` : type.service}
          </small>
        )}
      </span>
    </button>
  );
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, button')];
  stops[stops.indexOf(event.target as HTMLElement) + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
}
