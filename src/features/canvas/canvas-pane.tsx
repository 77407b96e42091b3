import '@xyflow/react/base.css';
import './canvas.css';
import './nodes.css';
import './links.css';
import './large.css';
import { ReactFlowProvider, useReactFlow } from '@xyflow/react';
import {
  ArrowDown,
  ArrowRight,
  ChevronRight,
  Eye,
  Maximize2,
  Minimize2,
  Scan,
  Search,
  Shapes,
  TriangleAlert,
  WandSparkles,
  Workflow,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import { type ComponentType, memo, useState } from 'react';
import type { StackView } from '../../core/index.ts';
import { baseName } from '../../core/text/paths.ts';
import { plural } from '../../core/text/wording.ts';
import { isRedundant } from '../../layout/picture.ts';
import { useProgress } from '../../store/analysis.ts';
import { tidy } from '../../store/arrange.ts';
import { toggleWide } from '../../store/commands.ts';
import { reviewFix } from '../../store/editing.ts';
import { toggleImpliedWritten } from '../../store/lenses.ts';
import { findNode, openStack, revealText, showMode, toggleShown } from '../../store/navigation.ts';
import { currentStack, diagnostics, isBroken, showsImpliedWritten, trailOf } from '../../store/selectors.ts';
import { setState, useStore } from '../../store/state.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Menu, MenuCheck, MenuItem, MenuRule } from '../../ui/menu.tsx';
import { Segments } from '../../ui/segments.tsx';
import { Graph } from './graph.tsx';
import { LensBar, LensMenu } from './lens-controls.tsx';
import { Progress } from './progress.tsx';
import { SelectionCard } from './selection/selection-card.tsx';
import { RemovedResources } from './update-marks.tsx';

const LEGEND = [
  ['reference', 'Reference'],
  ['explicit', 'depends_on'],
  ['implicit', 'Engine'],
  ['signal', 'Signal'],
  ['ghost', 'Missing'],
] as const;

const MODES = [
  { id: 'graph', title: 'Graph' },
  { id: 'topology', title: 'Topology' },
  { id: 'timeline', title: 'Timeline' },
] as const;

export function CanvasPane({ Timeline }: { Timeline: ComponentType<{ stack: StackView }> }) {
  const mode = useStore((state) => state.mode);
  const stack = useStore(currentStack);
  const cancelled = useProgress((progress) => progress.cancelled);
  const busy = useStore((state) => state.layingOut || (!state.analysis && !state.analysisFailure && !cancelled));
  const broken = useStore(isBroken);
  const [minimap, setMinimap] = useState(true);
  return (
    <ReactFlowProvider>
      <section className="pane canvas" aria-label="Canvas" aria-busy={busy}>
        <CanvasBar stack={stack} minimap={minimap} onMinimap={() => setMinimap(!minimap)} />
        <LensBar />
        <div className="canvas-stage" data-canvas>
          {stack && (mode === 'timeline' ? <Timeline stack={stack} /> : <Graph stack={stack} minimap={minimap} />)}
          {stack && !stack.resources.length && !broken && (
            <div className="canvas-empty empty">
              <Shapes aria-hidden />
              <strong>No resources yet</strong>
              <span>Drag a type or a pattern here from the palette, or write one in the editor.</span>
              <span>
                <kbd>A</kbd> adds one by name, and <kbd>?</kbd> lists the shortcuts.
              </span>
            </div>
          )}
          <Progress busy={busy} />
          {mode !== 'timeline' && <RemovedResources />}
          {stack && broken && <BrokenBanner stack={stack} />}
          {stack && !broken && <SelectionCard stack={stack} />}
        </div>
        {mode !== 'timeline' && <CanvasFoot />}
      </section>
    </ReactFlowProvider>
  );
}

function CanvasBar({ stack, minimap, onMinimap }: { stack?: StackView; minimap: boolean; onMinimap(): void }) {
  const mode = useStore((state) => state.mode);
  const wide = useStore((state) => state.wide);
  const stacks = useStore((state) => state.stacks);
  const view = useStore((state) => state.view);
  const written = useStore(showsImpliedWritten);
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
      <Segments label="View" options={MODES} value={mode} onChange={showMode} />
      <IconButton icon={Search} label="Find a resource" keys="/" onClick={findNode} />
      <LensMenu stack={stack} />
      <Menu trigger={<IconButton icon={Eye} label="Show" />}>
        <MenuCheck checked={view.parameters} onToggle={() => toggleShown('parameters')}>
          Parameters
        </MenuCheck>
        <MenuCheck checked={view.outputs} onToggle={() => toggleShown('outputs')}>
          Outputs
        </MenuCheck>
        <MenuCheck checked={written} onToggle={toggleImpliedWritten}>
          Implied written edges{' '}
          <span className="chip">
            {stack?.edges.filter((edge) => edge.implied && !edge.inCycle && !isRedundant(edge)).length ?? 0}
          </span>
        </MenuCheck>
        <MenuCheck checked={view.impliedEngineEdges} onToggle={() => toggleShown('impliedEngineEdges')}>
          Implied engine edges <span className="chip">{stack?.edges.filter(isRedundant).length ?? 0}</span>
        </MenuCheck>
        <MenuRule />
        <MenuCheck checked={minimap} onToggle={onMinimap}>
          Minimap when zoomed in
        </MenuCheck>
      </Menu>
      <IconButton
        icon={WandSparkles}
        label="Tidy the layout"
        keys="T"
        disabled={!stack?.resources.length}
        onClick={() => tidy()}
      />
      <Menu trigger={<IconButton icon={Workflow} label="Layout direction" disabled={!stack?.resources.length} />}>
        <MenuItem icon={ArrowDown} onSelect={() => tidy('down')}>
          Top to bottom
        </MenuItem>
        <MenuItem icon={ArrowRight} onSelect={() => tidy('right')}>
          Left to right
        </MenuItem>
      </Menu>
      <IconButton
        icon={wide ? Minimize2 : Maximize2}
        label={wide ? 'Show the other panes' : 'Widen the canvas'}
        keys="W"
        onClick={toggleWide}
      />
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
      {stack.repaired
        ? 'The text is damaged. This is how its repair would read.'
        : `The text does not parse. This is ${stack.readable ? 'the last good graph' : 'all that could be read'}.`}
      {fault?.fixes[0] && stack.repaired && (
        <Button small tone="primary" onClick={() => fault.fixes[0] && reviewFix(fault, fault.fixes[0])}>
          Review the repair
        </Button>
      )}
      {fault && !stack.repaired && (
        <Button small onClick={() => revealText(fault, true)}>
          Go to the error
        </Button>
      )}
    </div>
  );
}

const CanvasFoot = memo(function CanvasFoot() {
  const flow = useReactFlow();
  return (
    <div className="canvas-foot">
      <Legend />
      <IconButton small icon={ZoomOut} label="Zoom out" onClick={() => flow.zoomOut()} />
      <IconButton small icon={ZoomIn} label="Zoom in" onClick={() => flow.zoomIn()} />
      <IconButton small icon={Scan} label="Fit to view" keys="F" onClick={() => setState({ canvasFocus: {} })} />
    </div>
  );
});

function Legend() {
  return (
    <ul className="legend" aria-label="Legend">
      <li title="An arrow from A to B means that A needs B">A needs B:</li>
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
