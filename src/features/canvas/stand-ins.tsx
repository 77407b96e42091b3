import { ViewportPortal } from '@xyflow/react';
import { memo } from 'react';
import { goToNode } from '../../store/navigation.ts';
import type { FlowNode } from './flow-elements.ts';

/** An unpainted shape over each resource that is only painted. It has its tooltip and data attributes, and a click goes there. */
export const StandIns = memo(function StandIns({
  nodes,
  near,
}: {
  nodes: readonly FlowNode[];
  near: ReadonlySet<string>;
}) {
  return (
    <ViewportPortal>
      <svg className="stand-ins" aria-hidden="true">
        {nodes.map(
          (node) => node.data.kind === 'resource' && !near.has(node.id) && <StandIn key={node.id} node={node} />,
        )}
      </svg>
    </ViewportPortal>
  );
});

const StandIn = memo(function StandIn({ node: { id, position, width, height, data } }: { node: FlowNode }) {
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keyboard gets there through Find and the groups' titles.
    <rect
      data-resource={data.name}
      data-problem={data.severity}
      data-cycle={data.cycle ? '' : undefined}
      {...position}
      width={width}
      height={height}
      onClick={() => goToNode(id)}
    >
      <title>{data.title}</title>
    </rect>
  );
});
