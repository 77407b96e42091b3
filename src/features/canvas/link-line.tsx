import { EdgeLabelRenderer, type EdgeProps } from '@xyflow/react';
import { memo, useState } from 'react';
import type { FlowEdge } from './flow-elements.ts';

export const LinkLine = memo(function LinkLine({ data, selected }: EdgeProps<FlowEdge>) {
  const [hovered, setHovered] = useState(false);
  if (!data) return null;
  const { line, head, middle, label } = data;
  return (
    <g
      className="link"
      data-edge={data.name}
      data-style={data.style}
      data-cycle={data.cycle ? '' : undefined}
      data-lit={selected || hovered ? 'fully' : data.lit ? 'partly' : undefined}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      <path className="link-reach" d={line} />
      <path className="link-line" d={line} />
      <path className="link-head" d={head} />
      {label && hovered && (
        <EdgeLabelRenderer>
          <div className="link-label floating" style={{ left: middle.x, top: middle.y }}>
            {label}
          </div>
        </EdgeLabelRenderer>
      )}
    </g>
  );
});
