import { useViewportStore } from '@xyflow/react';
import {
  ArrowRight,
  CopyPlus,
  Ellipsis,
  FileUp,
  Focus,
  Hourglass,
  Layers,
  Pencil,
  Spline,
  Trash2,
  Ungroup,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { EdgeView, ResourceView, SignalView, StackView, WaitStep } from '../../core/index.ts';
import { plural } from '../../core/text/wording.ts';
import { type PictureNode, resourceNames } from '../../layout/picture.ts';
import { openContextMenu, pairOffers } from '../../store/commands.ts';
import { askConnection } from '../../store/connecting.ts';
import { emphasisOf } from '../../store/emphasis.ts';
import { askRename, deleteSelection } from '../../store/gestures.ts';
import { expand, focusOn } from '../../store/lenses.ts';
import { openNested, revealText } from '../../store/navigation.ts';
import { addTypeFiles, provideFile } from '../../store/opening.ts';
import { askExtraction, duplicateSelection } from '../../store/restructuring.ts';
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
import { spellKeys } from '../../ui/keyboard.ts';
import { SeverityIcon } from '../../ui/severity-icon.tsx';

const deleteButton = <IconButton icon={Trash2} label="Delete" keys="Del" onClick={deleteSelection} />;
const moreButton = (
  <IconButton
    icon={Ellipsis}
    label="More actions"
    onClick={({ currentTarget }) => {
      const { left, bottom } = currentTarget.getBoundingClientRect();
      openContextMenu({ x: left, y: bottom });
    }}
  />
);
const groupActions = (
  <>
    <IconButton icon={CopyPlus} label="Duplicate" keys={spellKeys('mod+d')} onClick={duplicateSelection} />
    <IconButton icon={Layers} label="Extract to nested template" keys="X" onClick={askExtraction} />
    {deleteButton}
    {moreButton}
  </>
);

/** Says what is selected, and offers what can be done with it. */
export function SelectionCard({ stack }: { stack: StackView }) {
  const picture = useStore(currentPicture);
  const selection = new Set(useStore((state) => state.selection));
  const nodes = picture.nodes.filter(({ id }) => selection.has(id));
  const links = picture.links.filter(({ id }) => selection.has(id));
  const [[node], [link]] = [nodes, links];
  const names = resourceNames(nodes.map(({ id }) => id));
  if (names.length === 2) return <PairCard names={names} stack={stack} />;
  if (nodes.length + links.length > 1)
    return (
      <Card title={`${nodes.length || links.length} selected`} actions={names.length ? groupActions : deleteButton} />
    );
  if (link?.signal) return <SignalCard signal={link.signal} />;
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
  if (node.kind === 'group') {
    const actions = (
      <Button small icon={Ungroup} onClick={() => expand(node.view)}>
        Expand
      </Button>
    );
    return <Card title={node.name} caption={`and ${node.view.members.length - 1} more`} actions={actions} />;
  }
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
    if (state.mode !== 'graph') return undefined;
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

function SignalCard({ signal: { from, to, handle, deadlock } }: { signal: SignalView }) {
  return (
    <Card title={`${from} waits for a signal from ${to}`} caption={`through ${handle}`}>
      {deadlock && (
        <p>
          <SeverityIcon severity="error" />
          The signal never comes, as each waits for the next: {[...deadlock, from].join(' → ')}
        </p>
      )}
    </Card>
  );
}

/** Says why one of two resources waits for the other, or that nothing orders them. */
function PairCard({ names: [a, b], stack }: { names: readonly string[]; stack: StackView }) {
  const { chains } = emphasisOf(
    stack,
    useStore((state) => state.selection),
  );
  const [chain] = chains;
  const title = !chain
    ? `Nothing orders ${a} and ${b}`
    : chains.length > 1
      ? `${a} and ${b} wait for each other`
      : `${chain[0]?.from} waits for ${chain.at(-1)?.to}`;
  return (
    <Card title={title} actions={groupActions}>
      {!chain && <p>Either may be created first, or both at once.</p>}
      {chains.flatMap((steps, way) =>
        steps.map((step) => <Step key={JSON.stringify([way, step.from])} step={step} file={stack.file} />),
      )}
      {pairOffers().map(({ label, detail, run }) => (
        <Button key={label} small className="selection-offer" icon={Hourglass} title={detail} onClick={run}>
          {label}
        </Button>
      ))}
    </Card>
  );
}

function Step({ step: { from, to, kind, cause, range }, file }: { step: WaitStep; file: string }) {
  return (
    <p>
      <button type="button" className="selection-cause" onClick={() => range && revealText({ file, range })}>
        <ArrowRight aria-hidden />
        <span>
          <b>{from}</b> {kind === 'signal' ? 'waits for a signal from' : 'needs'} <b>{to}</b>
          {kind === 'implicit' ? (
            `. ${cause}`
          ) : (
            <>
              , through <code>{cause}</code>
            </>
          )}
        </span>
      </button>
    </p>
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
      <IconButton icon={Focus} label="Focus on its neighbours" keys="G" onClick={() => focusOn([view.name], 1)} />
      <IconButton icon={Spline} label="Connect to…" keys="D" onClick={() => askConnection(view.name)} />
      <RenameButton node={node} />
      {deleteButton}
      {moreButton}
    </>
  );
  const relations = [
    ...emphasisOf(
      stack,
      useStore((state) => state.selection),
    ).relations.values(),
  ];
  const needs = relations.filter((relation) => relation === 'before').length;
  const order = `needs ${needs} · needed by ${relations.length - needs}`;
  const mapped = view.resolvedType && view.resolvedType !== view.type;
  return (
    <Card title={view.name} caption={view.enabled ? order : view.type} actions={actions}>
      {mapped && (
        <p>
          {view.type} → {view.resolvedType}
        </p>
      )}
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
