import { builtInType, type Model, type Resource, withMembers } from './model.ts';

const cache = new WeakMap<Model, { all: Resource[]; byType: Map<string, Resource[]> }>();

function indexOf(model: Model): { all: Resource[]; byType: Map<string, Resource[]> } {
  let index = cache.get(model);
  if (index) return index;
  index = { all: [], byType: new Map() };
  for (const stack of model.stacks) {
    for (const resource of stack.template.document.readable ? stack.resources.values() : []) {
      for (const member of resource.enabled && !resource.external ? withMembers(resource) : []) {
        index.all.push(member);
        if (!index.byType.get(builtInType(member))?.push(member)) index.byType.set(builtInType(member), [member]);
      }
    }
  }
  cache.set(model, index);
  return index;
}

/** Every resource that the engine will create, members of groups included. */
export function liveResources(model: Model): readonly Resource[] {
  return indexOf(model).all;
}

export function liveOfType(model: Model, ...types: readonly string[]): readonly Resource[] {
  return types.flatMap((type) => indexOf(model).byType.get(type) ?? []);
}
