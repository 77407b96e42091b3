import type { Catalog, PropertySchema, ResourceType } from '../../template/catalog-types.ts';
import { ownValue } from '../../yaml/data.ts';
import { EXTRA_REFERENCES, isOpenType } from './corrections.ts';
import type { PropertyFacts, ServiceFacts, ServiceIndex, TypeFacts } from './facts.ts';

type Service = ServiceFacts & { hydrated: Map<number, Map<string, PropertySchema>> };

let index: ServiceIndex | undefined;
let names: Set<string> | undefined;
const services = new Map<string, Service>();
const types = new Map<string, ResourceType>();

const TYPE_NAME = /^(AWS|Alexa)::\w+::\w+$/;
const serviceKey = (name: string): string => name.slice(0, name.lastIndexOf('::'));

/** Loads the list of types, and the facts of each service that some texts mention. */
export async function loadAwsServices(texts: readonly string[]): Promise<void> {
  index ??= (await import('./generated/index.js')).default;
  names ??= new Set(
    Object.entries(index).flatMap(([key, service]) => service.names.split(' ').map((name) => `${key}::${name}`)),
  );
  const mentioned = new Set(texts.flatMap((text) => text.match(/\b(AWS|Alexa)::\w+(?=::)/g) ?? []));
  await Promise.all(
    [...mentioned].map(async (key) => {
      const module = services.has(key) ? undefined : await ownValue(index, key)?.load();
      if (module) services.set(key, { ...(JSON.parse(module.default) as ServiceFacts), hydrated: new Map() });
    }),
  );
}

/** Changes whenever more has been loaded, for those who keep what they learn from the catalog. */
export const awsCatalogRevision = (): number => services.size + (index ? 1 : 0);

/** Until its service is loaded, a type is known by name only and takes any property. */
export const awsCatalog: Catalog = {
  names: () => [...(names ?? [])],
  get(name) {
    if (!(names?.has(name) ?? TYPE_NAME.test(name))) return undefined;
    const service = services.get(serviceKey(name));
    const facts = ownValue(service?.types, name);
    const known = types.get(name);
    if (known && (!known.pending || !facts)) return known;
    const type = describe(name, service, facts);
    types.set(name, type);
    return type;
  },
};

function describe(name: string, service: Service | undefined, facts: TypeFacts | undefined): ResourceType {
  const [, serviceName = '', own = ''] = name.split('::');
  const words = (own.match(/[A-Z\d]+(?![a-z])|[A-Z][a-z\d]+/g) ?? [])
    .map((word) => (/^.[a-z]/.test(word) ? word.toLowerCase() : word))
    .join(' ');
  const open = isOpenType(name);
  const page = `${serviceName}-${own}`.toLowerCase();
  const properties = Object.entries(facts?.properties ?? {}).map(([key, property]): [string, PropertySchema] => {
    const refers = EXTRA_REFERENCES.get(`${name} ${key}`)?.split(' ');
    return [key, schemaOf({ ...property, ...(refers && { refers }) }, service)];
  });
  return {
    name,
    service: serviceName,
    summary: `${serviceName} ${words}.`,
    ...(serviceName !== 'Serverless' && {
      docsUrl: `https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/aws-resource-${page}.html`,
    }),
    support: 'supported',
    properties: new Map(properties),
    attributes: new Map(
      Object.entries(facts?.attributes ?? {}).map(([key, type]) => [key, { type, support: 'supported' }]),
    ),
    openAttributes: !facts || open.attributes,
    openProperties: !facts || open.properties,
    updatePolicy: new Map(),
    renames: [],
    nullIdInValidation: false,
    snapshots: true,
    ...(facts?.stateful && { stateful: true }),
    ...(!facts && { pending: true }),
  };
}

function schemaOf(facts: PropertyFacts, service: Service | undefined): PropertySchema {
  const { type, item, map, values, required = false, deprecated, replaces, refers } = facts;
  const schema: PropertySchema = {
    type,
    required,
    constraints: values ? [{ kind: 'allowed-values', values }] : [],
    update: replaces === 'yes' ? 'replace' : replaces === 'maybe' ? 'maybe-replace' : 'in-place',
    support: deprecated ? 'deprecated' : 'supported',
    implemented: true,
    // An empty list keeps Heat's tables for its own AWS types from being consulted.
    refersTo: (refers ?? []).map((target) => {
      const [targetType = '', ...attribute] = target.split('.');
      return { type: targetType, ...(attribute.length > 0 && { attribute: attribute.join('.') }) };
    }),
  };
  if (item) schema.item = schemaOf({ ...item, ...(refers && item.map === undefined && { refers }) }, service);
  if (map !== undefined && service) schema.properties = service.hydrated.get(map) ?? hydrate(service, map);
  return schema;
}

function hydrate(service: Service, map: number): Map<string, PropertySchema> {
  const properties = new Map<string, PropertySchema>();
  service.hydrated.set(map, properties);
  for (const [key, facts] of Object.entries(service.maps[map] ?? {})) properties.set(key, schemaOf(facts, service));
  return properties;
}
