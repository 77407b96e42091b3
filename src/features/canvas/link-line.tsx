import { EdgeLabelRenderer, type EdgeProps } from '@xyflow/react';
import { type KeyboardEvent, memo, useState } from 'react';
import { nameOfId } from '../../layout/picture.ts';
import { addMissingEdge } from '../../store/connecting.ts';
import type { FlowEdge } from './flow-elements.ts';

export const LinkLine = memo(function LinkLine({ data, selected, source, target }: EdgeProps<FlowEdge>) {
  const [hovered, setHovered] = useState(false);
  if (!data) return null;
  const { line, head, middle, label, style, diagnostic } = data;
  const [from, to] = [nameOfId(source), nameOfId(target)];
  const add = () => diagnostic !== undefined && addMissingEdge(diagnostic, from, to);
  const asButton = diagnostic !== undefined && {
    role: 'button',
    tabIndex: 0,
    'aria-label': `Make ${from} wait for ${to}`,
    onClick: add,
    onKeyDown: ({ key }: KeyboardEvent) => (key === 'Enter' || key === ' ') && add(),
    onFocus: () => setHovered(true),
    onBlur: () => setHovered(false),
  };
  return (
    <g
      className="link"
      {...{ [`data-${style === 'signal' || style === 'ghost' ? style : 'edge'}`]: data.name }}
      {...asButton}
      data-deadlock={data.deadlock ? '' : undefined}
      data-style={data.style}
      data-bundle={data.bundle ? '' : undefined}
      data-cycle={data.cycle ? '' : undefined}
      data-lit={selected || hovered ? 'fully' : data.lit ? 'partly' : undefined}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      <path className="link-reach" d={line} />
      <path className="link-line" d={line} />
      <path className="link-head" d={head} />
      {asButton && (
        <g className="link-add" transform={`translate(${middle.x} ${middle.y})`}>
          <circle r="10" />
          <path d="M-4.500 0H4.500M0 -4.500V4.500" />
        </g>
      )}
      {label && hovered && (
        <EdgeLabelRenderer>
          <div className="link-label floating" style={{ left: middle.x, top: middle.y }}>
            {asButton && (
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
