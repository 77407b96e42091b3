import '@xyflow/react/base.css';
import './canvas.css';
import './elements.css';
import { ReactFlowProvider, useReactFlow } from '@xyflow/react';
import {
  ChevronRight,
  Eye,
  LoaderCircle,
  Maximize,
  Search,
  Shapes,
  TriangleAlert,
  WandSparkles,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import { useState } from 'react';
import type { StackView } from '../../core/index.ts';
import { plural } from '../../core/text/wording.ts';
import { isRedundant, type ViewOptions } from '../../layout/picture.ts';
import { tidy } from '../../store/arrange.ts';
import { findNode, openStack, revealText } from '../../store/navigation.ts';
import { currentStack, diagnostics, isBroken, trailOf } from '../../store/selectors.ts';
import { setState, useStore } from '../../store/state.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Menu, MenuCheck, MenuRule } from '../../ui/menu.tsx';
import { baseName } from '../../ui/wording.ts';
import { Graph } from './graph.tsx';
import { SelectionCard } from './selection-card.tsx';

const LEGEND = [
  ['reference', 'Reference'],
  ['explicit', 'depends_on'],
  ['implicit', 'Added by the engine'],
] as const;

export function CanvasPane() {
  const stack = useStore(currentStack);
  const busy = useStore((state) => state.layingOut || (!state.analysis && !state.analysisFailure));
  const broken = useStore(isBroken);
  const [minimap, setMinimap] = useState(true);
  return (
    <ReactFlowProvider>
      <section className="pane canvas" aria-label="Canvas" aria-busy={busy}>
        <CanvasBar stack={stack} minimap={minimap} onMinimap={() => setMinimap(!minimap)} />
        <div className="canvas-stage" data-canvas>
          {stack && <Graph stack={stack} minimap={minimap} />}
          {stack && !stack.resources.length && !broken && (
            <div className="canvas-empty empty">
              <Shapes aria-hidden />
              <strong>No resources yet</strong>
              Drag a type here from the palette, or write one in the editor.
            </div>
          )}
          {busy && (
            <div className="canvas-banner canvas-busy floating" role="status">
              <LoaderCircle className="spin" aria-hidden /> Drawing the stack…
            </div>
          )}
          {stack && broken && <BrokenBanner stack={stack} />}
          {stack && !broken && <SelectionCard stack={stack} />}
        </div>
        <Legend />
      </section>
    </ReactFlowProvider>
  );
}

function CanvasBar({ stack, minimap, onMinimap }: { stack?: StackView; minimap: boolean; onMinimap(): void }) {
  const flow = useReactFlow();
  const stacks = useStore((state) => state.stacks);
  const view = useStore((state) => state.view);
  const toggle = (option: keyof ViewOptions) => () =>
    setState({ view: { ...view, [option]: !view[option] }, ...(option === 'implied' ? {} : { canvasFocus: {} }) });
  return (
    <div className="pane-bar">
      <nav className="breadcrumb" aria-label="Breadcrumb">
        {trailOf(stacks, stack?.id ?? '').map(({ id, parent, file }) => (
          <span key={id}>
            {parent && <ChevronRight aria-hidden />}
            <button
              type="button"
              className="clip"
              title={file}
              aria-current={id === stack?.id ? 'page' : undefined}
              onClick={() => openStack(id)}
            >
              {parent?.resource ?? baseName(file)}
            </button>
          </span>
        ))}
      </nav>
      {stack && <span className="chip">{plural(stack.resources.length, 'resource')}</span>}
      <span className="spacer" />
      <IconButton icon={Search} label="Find a resource" keys="/" onClick={findNode} />
      <Menu trigger={<IconButton icon={Eye} label="Show" />}>
        <MenuCheck checked={view.parameters} onToggle={toggle('parameters')}>
          Parameters
        </MenuCheck>
        <MenuCheck checked={view.outputs} onToggle={toggle('outputs')}>
          Outputs
        </MenuCheck>
        <MenuCheck checked={view.implied} onToggle={toggle('implied')}>
          Implied engine edges <span className="chip">{stack?.edges.filter(isRedundant).length ?? 0}</span>
        </MenuCheck>
        <MenuRule />
        <MenuCheck checked={minimap} onToggle={onMinimap}>
          Minimap when zoomed in
        </MenuCheck>
      </Menu>
      <IconButton icon={WandSparkles} label="Tidy the layout" disabled={!stack?.resources.length} onClick={tidy} />
      <IconButton icon={ZoomOut} label="Zoom out" onClick={() => flow.zoomOut()} />
      <IconButton icon={ZoomIn} label="Zoom in" onClick={() => flow.zoomIn()} />
      <IconButton icon={Maximize} label="Fit to view" onClick={() => setState({ canvasFocus: {} })} />
    </div>
  );
}

function BrokenBanner({ stack }: { stack: StackView }) {
  const fault = useStore((state) =>
    diagnostics(state).find(({ category, severity }) => category === 'syntax' && severity === 'error'),
  );
  return (
    <div className="canvas-banner floating" role="status">
      <TriangleAlert className="severity-warning" aria-hidden />
      The text does not parse. {stack.readable ? 'This is the last good graph.' : 'This is all that could be read.'}
      {fault && (
        <Button small onClick={() => revealText(fault, true)}>
          Go to the error
        </Button>
      )}
    </div>
  );
}

function Legend() {
  return (
    <ul className="legend" aria-label="Legend">
      <li>A → B: A needs B</li>
      {LEGEND.map(([style, title]) => (
        <li key={style}>
          <svg width="26" height="8" aria-hidden="true">
            <g className="link" data-style={style}>
              <path className="link-line" d="M0 4H20" />
              <path className="link-head" d="M26 4L19 0.500V7.500Z" />
            </g>
          </svg>
          {title}
        </li>
      ))}
    </ul>
  );
}
