import './update-marks.css';
import { ACTION_LABELS, useUpdate } from '../../store/update-preview.ts';
import { ChangeTag } from '../../ui/change-tag.tsx';
import { TypeIcon } from '../../ui/type-icon.tsx';

const MOST_REMOVED = 8;

/** What the previewed update does to one node. */
export function UpdateMark({ name }: { name: string }) {
  const change = useUpdate(({ shown }) => shown.get(name));
  if (!change) return null;
  const property = change.action === 'update' ? undefined : change.property?.replace(/[.[].*/, '');
  return (
    <span className="node-update">
      <ChangeTag action={change.action} title={change.reason}>
        {ACTION_LABELS[change.action] + (property ? `: ${property}` : '')}
      </ChangeTag>
    </span>
  );
}

/** Resources that the update removes have no node, as the text no longer has them. */
export function RemovedResources() {
  const removed = [...useUpdate(({ shown }) => shown).values()].filter(({ action }) => action === 'remove');
  if (removed.length === 0) return null;
  return (
    <ul className="canvas-removed" aria-label="Removed by the update">
      {removed.slice(0, MOST_REMOVED).map(({ resource, type, reason }) => (
        <li key={resource} title={reason}>
          <TypeIcon type={type} />
          <s className="clip">{resource}</s>
          <ChangeTag action="remove">{ACTION_LABELS.remove}</ChangeTag>
        </li>
      ))}
      {removed.length > MOST_REMOVED && <li>and {removed.length - MOST_REMOVED} more</li>}
    </ul>
  );
}
