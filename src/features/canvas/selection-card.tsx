import { useViewportStore } from '@xyflow/react';
import { ArrowRight, FileUp, Layers, Pencil, Spline, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EdgeView, ResourceView, StackView } from '../../core/index.ts';
import { plural } from '../../core/text/wording.ts';
import type { PictureNode } from '../../layout/picture.ts';
import { askDependency, askRename, deleteSelection } from '../../store/gestures.ts';
import { openNested, revealText } from '../../store/navigation.ts';
import { addTypeFiles, provideFile } from '../../store/opening.ts';
import {
  currentArrangement,
  currentPicture,
  diagnostics,
  filesWantedBy,
  missingFiles,
  problemsByResource,
} from '../../store/selectors.ts';
import { useStore } from '../../store/state.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { chooseFiles } from '../../ui/choose-files.ts';
import { SeverityIcon } from '../../ui/severity-icon.tsx';

const deleteButton = <IconButton icon={Trash2} label="Delete" keys="Del" onClick={deleteSelection} />;

/** Says what is selected, and offers what can be done with it. */
export function SelectionCard({ stack }: { stack: StackView }) {
  const picture = useStore(currentPicture);
  const selection = new Set(useStore((state) => state.selection));
  const nodes = picture.nodes.filter(({ id }) => selection.has(id));
  const links = picture.links.filter(({ id }) => selection.has(id));
  const [[node], [link]] = [nodes, links];
  if (nodes.length + links.length > 1)
    return <Card title={`${nodes.length || links.length} selected`} actions={deleteButton} />;
  if (link?.edge) return <EdgeCard edge={link.edge} file={stack.file} />;
  const bundle = node?.kind === 'junction' ? node.view : link?.bundle;
  if (bundle) {
    return (
      <Card title={`Each of ${plural(bundle.from.length, 'resource')} needs each of ${bundle.to.length}`}>
        <p>{bundle.reason}</p>
      </Card>
    );
  }
  if (!node) return null;
  if (node.kind === 'resource') return <ResourceCard node={node} view={node.view} stack={stack} />;
  return <Card title={node.name} caption={node.kind} actions={<RenameButton node={node} />} />;
}

function Card({
  title,
  caption,
  actions,
  children,
}: {
  title: ReactNode;
  caption?: string;
  actions?: ReactNode;
  children?: ReactNode;
}) {
  // The card keeps clear of what it describes.
  const top = useStore((state) => {
    const id = state.selection.at(-1) ?? '';
    const node = currentPicture(state).links.find((link) => link.id === id)?.from ?? id;
    return currentArrangement(state)?.positions.get(node)?.y;
  });
  const low = useViewportStore(
    ({ transform: [, y, zoom], height }) => top !== undefined && top * zoom + y > height - 170,
  );
  return (
    <section className="selection-card floating" aria-label="Selection" data-side={low ? 'top' : 'bottom'}>
      <header>
        <strong className="clip">{title}</strong>
        <span className="clip soft spacer">{caption}</span>
        {actions}
      </header>
      {children}
    </section>
  );
}

function RenameButton({ node }: { node: PictureNode }) {
  return <IconButton icon={Pencil} label="Rename" keys="F2" onClick={() => askRename(node)} />;
}

function EdgeCard({ edge, file }: { edge: EdgeView; file: string }) {
  const written = edge.kinds.some((kind) => kind !== 'implicit');
  return (
    <Card
      title={`${edge.from} needs ${edge.to}`}
      caption={edge.inCycle ? 'in a cycle' : undefined}
      actions={written && deleteButton}
    >
      {edge.causes.slice(0, 6).map(({ kind, label, reason, range }) => (
        <p key={`${kind}:${label}:${range.start}`}>
          <button type="button" className="selection-cause" onClick={() => revealText({ file, range })}>
            <ArrowRight aria-hidden />
            {reason ?? <code>{label}</code>}
          </button>
        </p>
      ))}
      {edge.causes.length > 6 && <p>and {edge.causes.length - 6} more</p>}
      {edge.validationOnly && <p>Heat adds this edge only while it validates the stack.</p>}
    </Card>
  );
}

function ResourceCard({ node, view, stack }: { node: PictureNode; view: ResourceView; stack: StackView }) {
  const stacks = useStore((state) => state.stacks);
  const inside = problemsByResource(useStore(diagnostics), stacks, stack.id).get(view.name)?.inside ?? [];
  const wanted = new Map(filesWantedBy(view, stack.file, useStore(missingFiles)).map((file) => [file.path, file]));
  const { condition } = view;
  const actions = (
    <>
      {view.nested.length > 0 && (
        <Button small icon={Layers} onClick={() => openNested(view.name, view.nested)}>
          Open nested stack
        </Button>
      )}
      <IconButton icon={Spline} label="Add a dependency" keys="D" onClick={() => askDependency(view.name)} />
      <RenameButton node={node} />
      {deleteButton}
    </>
  );
  const mapped = view.resolvedType && view.resolvedType !== view.type;
  return (
    <Card title={view.name} caption={mapped ? `${view.type} → ${view.resolvedType}` : view.type} actions={actions}>
      {condition && (
        <p>
          <span>
            Its condition <code>{condition.text}</code>{' '}
            {!condition.decided
              ? 'rests on a parameter with no value.'
              : view.enabled
                ? 'is true.'
                : 'is false, so it is not created.'}
          </span>
        </p>
      )}
      {inside[0] && (
        <p>
          <SeverityIcon severity={inside[0].severity} />
          <span className="clip">
            {plural(inside.length, 'problem')} inside: {inside[0].message}
          </span>
        </p>
      )}
      {view.kind === 'unknown' && view.type && (
        <p>
          <span className="spacer">This type is not in the catalog, so its properties are not checked.</span>
          <Button small onClick={() => chooseFiles('files').then(addTypeFiles)}>
            Add your cloud’s types
          </Button>
        </p>
      )}
      {[...wanted.values()].map(({ path, url }) => (
        <p key={path}>
          <span className="spacer">
            <code>{path}</code> {url ? 'is a URL, and Hotplate fetches nothing.' : 'is not in the project.'}
          </span>
          <Button
            small
            icon={FileUp}
            onClick={() => chooseFiles('file').then(([file]) => file && provideFile(path, file))}
          >
            Provide the file
          </Button>
        </p>
      ))}
    </Card>
  );
}
