import { signalsOf } from '../../../signals/waits.ts';
import type { Pattern } from '../remedy.ts';

/** A `depends_on` that points against a reference can never be met, so it is the edge to give up. */
export const dropDependency: Pattern = (edge, { model, stack, cycle }) => {
  if (!edge.causes.every(({ kind }) => kind === 'explicit')) return [];
  // The signaller would go on waiting for its own condition, so the cycle would only turn into a deadlock.
  const signalled = signalsOf(model).waits.some(
    ({ condition, handle }) =>
      condition === edge.from && handle.signallers.some(({ resource }) => resource === edge.to),
  );
  if (signalled) return [];
  const { file, dialect } = stack.template;
  const [from, to] = [edge.from.name, edge.to.name];
  const onlyChoice = cycle.edges.every(
    (other) => other === edge || other.causes.some(({ kind }) => kind !== 'explicit'),
  );
  return [
    {
      id: 'drop-dependency',
      title: `Remove ${to} from the ${dialect.keys.dependsOn} of ${from}`,
      safety: from === to ? 'safe' : 'review',
      intents: [{ op: 'remove-edge', file, from, to, explicitOnly: true }],
      cuts: [edge],
      // Of several, the one that points down the file is most likely the afterthought.
      cost:
        from === to
          ? 0
          : onlyChoice
            ? 2
            : edge.to.definition.pair.key.start > edge.from.definition.pair.key.start
              ? 4
              : 5,
    },
  ];
};
