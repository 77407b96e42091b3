import {
  Background,
  type EdgeChange,
  MiniMap,
  type NodeChange,
  ReactFlow,
  useConnection,
  useReactFlow,
  useViewportStore,
} from '@xyflow/react';
import { type DragEvent, useMemo, useRef, useState } from 'react';
import type { StackView } from '../../core/index.ts';
import { boundsOf, EMPTY_ARRANGEMENT, NODE_HEIGHT, type Point } from '../../layout/geometry.ts';
import { moveNodes } from '../../store/arrange.ts';
import { addResource, askRename, connect, TYPE_DRAG } from '../../store/gestures.ts';
import { openNested, select } from '../../store/navigation.ts';
import { usePreferences } from '../../store/preferences.ts';
import {
  currentArrangement,
  currentPicture,
  diagnostics,
  isBroken,
  problemsByResource,
} from '../../store/selectors.ts';
import { getState, useStore } from '../../store/state.ts';
import { ConnectionHint, ConnectionLine } from './connection.tsx';
import { createStabiliser, type FlowEdge, type FlowNode, flowElements } from './flow-elements.ts';
import { LinkLine } from './link-line.tsx';
import { NodeCard } from './node-card.tsx';
import { MIN_ZOOM, useCamera } from './use-camera.ts';

const NODE_TYPES = { card: NodeCard };
const EDGE_TYPES = { link: LinkLine };
const NOT_DRAGGING: ReadonlyMap<string, Point> = new Map();
const MULTI_SELECT = ['Meta', 'Control'];
/** Beyond this many nodes, those out of view are left out of the page. */
const MANY = 400;

export function Graph({ stack, minimap }: { stack: StackView; minimap: boolean }) {
  const host = useRef<HTMLDivElement>(null);
  const flow = useReactFlow();
  const picture = useStore(currentPicture);
  const arrangement = useStore(currentArrangement) ?? EMPTY_ARRANGEMENT;
  const selected = useStore((state) => state.selection);
  const stacks = useStore((state) => state.stacks);
  const problems = useStore(diagnostics);
  const broken = useStore(isBroken);
  const dark = usePreferences((preferences) => preferences.dark);
  const connecting = useConnection((connection) => connection.inProgress);
  const [dragged, setDragged] = useState(NOT_DRAGGING);
  const [stable] = useState(() => ({ nodes: createStabiliser<FlowNode>(), edges: createStabiliser<FlowEdge>() }));

  const tallies = useMemo(() => problemsByResource(problems, stacks, stack.id), [problems, stacks, stack.id]);
  const { nodes, edges } = useMemo(() => {
    const elements = flowElements({ stack, picture, arrangement, dragged, selection: new Set(selected), tallies });
    return { nodes: stable.nodes(elements.nodes), edges: stable.edges(elements.edges) };
  }, [stack, picture, arrangement, dragged, selected, tallies, stable]);
  useCamera(host, nodes);

  const pointerDrag = useRef(false);
  const onChanges = (changes: Iterable<NodeChange<FlowNode> | EdgeChange<FlowEdge>>): void => {
    const selection = new Set(getState().selection);
    const moves = new Map<string, Point>();
    let reselected = false;
    for (const change of changes) {
      if (change.type === 'position' && change.position) moves.set(change.id, change.position);
      if (change.type !== 'select') continue;
      reselected = true;
      if (change.selected) selection.add(change.id);
      else selection.delete(change.id);
    }
    if (reselected) {
      const drawn = new Set([...picture.nodes, ...picture.links].map(({ id }) => id));
      select([...selection].filter((id) => drawn.has(id)));
    }
    if (!moves.size) return;
    if (pointerDrag.current) setDragged(moves);
    else moveNodes(moves, `nudge:${[...moves.keys()]}`);
  };

  const onDrop = (event: DragEvent): void => {
    const type = event.dataTransfer.getData(TYPE_DRAG);
    if (!type) return;
    event.preventDefault();
    const { x, y } = flow.screenToFlowPosition({ x: event.clientX, y: event.clientY });
    addResource(type, {
      x: Math.round(x - arrangement.nodeSize.width / 2),
      y: Math.round(y - arrangement.nodeSize.height / 2),
    });
  };

  const nameOf = (id: string) => picture.nodes.find((node) => node.id === id)?.name ?? '';
  return (
    <div
      ref={host}
      className="graph"
      data-broken={broken || undefined}
      data-connecting={connecting || undefined}
      data-tall={arrangement.nodeSize.height > NODE_HEIGHT || undefined}
      data-focused={nodes.some((node) => node.selected) || undefined}
    >
      <ReactFlow<FlowNode, FlowEdge>
        aria-label="Dependency graph"
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        forceColorMode={dark ? 'dark' : 'light'}
        minZoom={MIN_ZOOM}
        maxZoom={2}
        onlyRenderVisibleElements={nodes.length > MANY}
        nodesDraggable={!broken}
        nodesConnectable={!broken}
        deleteKeyCode={null}
        // React Flow takes its pan key, the space bar, from the whole page, the editor included.
        panActivationKeyCode={null}
        multiSelectionKeyCode={MULTI_SELECT}
        zoomOnDoubleClick={false}
        connectOnClick={false}
        zIndexMode="manual"
        connectionLineComponent={ConnectionLine}
        isValidConnection={({ source, target }) => source !== target}
        attributionPosition="bottom-left"
        onNodesChange={onChanges}
        onEdgesChange={onChanges}
        onConnect={({ source, target }) => connect(nameOf(source), nameOf(target))}
        onNodeDragStart={() => {
          pointerDrag.current = true;
        }}
        onNodeDragStop={(_event, _node, moved) => {
          pointerDrag.current = false;
          moveNodes(new Map(moved.map(({ id, position }) => [id, position])));
          setDragged(NOT_DRAGGING);
        }}
        onNodeDoubleClick={(_, { id }) => {
          const node = picture.nodes.find((each) => each.id === id);
          if (node?.kind === 'resource' && node.view.nested.length) openNested(node.name, node.view.nested);
          else if (node) askRename(node);
        }}
        onPaneClick={() => select([])}
        onDragOver={(event) => event.dataTransfer.types.includes(TYPE_DRAG) && event.preventDefault()}
        onDrop={onDrop}
      >
        <Background gap={20} />
        {minimap && <Overview nodes={nodes} />}
      </ReactFlow>
      <ConnectionHint />
    </div>
  );
}

/** The minimap, which comes out only when some of the graph is out of view: otherwise it would just hide nodes. */
function Overview({ nodes }: { nodes: readonly FlowNode[] }) {
  const bounds = useMemo(
    () => boundsOf(nodes.map((node) => ({ ...node.position, width: node.width ?? 0, height: node.height ?? 0 }))),
    [nodes],
  );
  const inView = useViewportStore(({ transform: [x, y, zoom], width, height }) => {
    const [left, top] = [bounds.x * zoom + x, bounds.y * zoom + y];
    return left >= 0 && top >= 0 && left + bounds.width * zoom <= width && top + bounds.height * zoom <= height;
  });
  if (inView) return null;
  return (
    <MiniMap<FlowNode>
      pannable
      zoomable
      ariaLabel="Minimap"
      position="top-right"
      style={{ width: 140, height: 96 }}
      nodeBorderRadius={8}
      nodeColor={({ data }) => (data.severity === 'error' ? 'var(--error)' : 'var(--edge)')}
    />
  );
}
