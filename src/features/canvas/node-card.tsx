import { Handle, type NodeProps, Position } from '@xyflow/react';
import { GitBranch, LogIn, LogOut, PencilLine, RefreshCcw } from 'lucide-react';
import { type CSSProperties, createElement, Fragment, memo, type ReactNode } from 'react';
import { ChangeTag } from '../../ui/change-tag.tsx';
import { SeverityIcon } from '../../ui/severity-icon.tsx';
import { hueOf, TypeIcon } from '../../ui/type-icon.tsx';
import type { FlowNode } from './elements.ts';
import { useTargets } from './targets.ts';

export const NodeCard = memo(function NodeCard({ data, isConnectable }: NodeProps<FlowNode>) {
  const { kind, name, severity } = data;
  const fits = useTargets(({ names }) => kind === 'resource' && names.has(name));
  if ((kind === 'parameter' && !data.container) || kind === 'output' || kind === 'junction') {
    return (
      <div
        className="node node-small"
        title={data.title}
        data-disabled={data.disabled || undefined}
        {...{ [`data-${kind}`]: name }}
      >
        {kind === 'parameter' && <LogIn aria-hidden />}
        {kind === 'output' && <LogOut aria-hidden />}
        <span className="clip">{name}</span>
      </div>
    );
  }
  return (
    <div
      className={data.container ? 'node node-box' : 'node'}
      title={data.title}
      {...{ [kind === 'group' ? 'data-collapsed' : `data-${kind}`]: name }}
      data-problem={severity}
      data-change={data.change?.action}
      data-cycle={data.cycle ? '' : undefined}
      data-disabled={data.disabled || undefined}
      data-nested={data.nested || undefined}
      data-state={data.state}
      data-deadlock={data.deadlock ? '' : undefined}
      data-relation={data.container ? undefined : data.relation}
      data-inside={data.home}
      data-fits={fits || undefined}
      data-todo={data.todos || undefined}
      style={
        {
          '--hue': hueOf(data.icon ?? '') ?? 270,
          '--letters': name.length,
          '--longest': Math.max(...wordsOf(name).map((word) => word.length)),
        } as CSSProperties
      }
    >
      <TypeIcon type={data.icon ?? ''} />
      <div className="node-text">
        <div className="node-name clip">{breakable(name)}</div>
        <div className="node-caption">
          <span className="clip">{data.caption}</span>
          {data.conditional && <GitBranch aria-hidden />}
        </div>
      </div>
      {data.change && (
        <ChangeTag action={data.change.action} title={data.change.reason}>
          {data.change.label}
        </ChangeTag>
      )}
      {severity && (
        <span className={`node-badge severity-${severity}`}>
          {data.cycle || data.deadlock ? (
            <RefreshCcw aria-hidden />
          ) : data.todos ? (
            <PencilLine aria-hidden />
          ) : (
            <SeverityIcon severity={severity} />
          )}
          {data.deadlock
            ? 'deadlock'
            : data.todos && !data.cycle
              ? `${data.todos} to do`
              : data.problems !== 1 && data.problems}
        </span>
      )}
      {kind === 'resource' && (
        <Handle
          type="source"
          position={Position.Right}
          className="node-source"
          isConnectable={isConnectable}
          isConnectableEnd={false}
          title={isConnectable ? `Drag to what ${name} needs` : undefined}
        />
      )}
    </div>
  );
});

const wordsOf = (name: string): string[] => name.split(/(?<=[_.-])|(?<=[A-Za-z\d])(?=[A-Z][a-z])/);

/** Lets a long name wrap between its words, with no character added to it. */
function breakable(name: string): ReactNode {
  return createElement(Fragment, null, ...wordsOf(name).flatMap((word) => [word, createElement('wbr')]));
}
