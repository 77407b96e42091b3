import { EdgeLabelRenderer, ViewportPortal } from '@xyflow/react';
import { type KeyboardEvent, type MouseEvent, memo, useState } from 'react';
import { nameOfId } from '../../layout/picture.ts';
import { openContextMenu } from '../../store/commands.ts';
import { addMissingEdge } from '../../store/connecting.ts';
import { clickOn, select } from '../../store/navigation.ts';
import type { DrawnEdge } from './elements.ts';

const matters = ({ cycle, deadlock, diagnostic, lit, selected }: DrawnEdge): boolean =>
  !!(cycle || deadlock || diagnostic || lit || selected);

/**
 * All edges in one picture. React Flow gives each of its own an SVG root and a subscription, which makes every
 * keystroke's frame slow, and the layout has routed them already.
 */
export const EdgeLayer = memo(function EdgeLayer({ edges }: { edges: readonly DrawnEdge[] }) {
  const shown = edges.filter(({ hidden }) => !hidden);
  // In a shared trunk, the edge that matters must lie on top.
  const ordered = [...shown.filter((edge) => !matters(edge)), ...shown.filter(matters)];
  return (
    <ViewportPortal>
      {/* biome-ignore lint/a11y/noSvgWithoutTitle: it only holds the edges, and each has its own name. */}
      <svg className="edge-layer nopan">
        {ordered.map((edge) => (
          <EdgeLine key={edge.id} edge={edge} />
        ))}
      </svg>
    </ViewportPortal>
  );
});

const EdgeLine = memo(function EdgeLine({ edge }: { edge: DrawnEdge }) {
  const [hovered, setHovered] = useState(false);
  const { id, name, line, head, middle, label, style, diagnostic, selected } = edge;
  const [from, to] = [nameOfId(edge.source), nameOfId(edge.target)];
  const isGhost = diagnostic !== undefined;
  const activate = (event: MouseEvent | KeyboardEvent) =>
    isGhost ? addMissingEdge(diagnostic, from, to) : clickOn(id, event);
  const openMenu = (event: MouseEvent): void => {
    event.preventDefault();
    if (isGhost) return;
    if (!selected) select([id]);
    openContextMenu({ x: event.clientX, y: event.clientY });
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it has a role, which the linter cannot work out.
    <g
      className="link"
      role={isGhost ? 'button' : 'group'}
      aria-label={edge.spoken}
      tabIndex={name === undefined ? undefined : 0}
      {...{ [`data-${style === 'signal' || isGhost ? style : 'edge'}`]: name }}
      data-deadlock={edge.deadlock ? '' : undefined}
      data-style={style}
      data-bundle={edge.bundle ? '' : undefined}
      data-cycle={edge.cycle ? '' : undefined}
      data-lit={selected || hovered ? 'fully' : edge.lit ? 'partly' : undefined}
      onClick={activate}
      onKeyDown={(event) => (event.key === 'Enter' || event.key === ' ') && activate(event)}
      onContextMenu={openMenu}
      onFocus={() => setHovered(true)}
      onBlur={() => setHovered(false)}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      <path className="link-reach" d={line} />
      <path className="link-line" d={line} />
      <path className="link-head" d={head} />
      {isGhost && (
        <g className="link-add" transform={`translate(${middle.x} ${middle.y})`}>
          <circle r="10" />
          <path d="M-4.500 0H4.500M0 -4.500V4.500" />
        </g>
      )}
      {label && hovered && (
        <EdgeLabelRenderer>
          <div className="link-label floating" style={{ left: middle.x, top: middle.y }}>
            {isGhost && (
              <strong>
                Click to make {from} wait for {to}
              </strong>
            )}
            {label}
          </div>
        </EdgeLabelRenderer>
      )}
    </g>
  );
});
