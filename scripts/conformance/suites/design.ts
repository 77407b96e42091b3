import {
  analyze,
  applyEdits,
  type Data,
  designDrop,
  type Field,
  fieldAt,
  type Intent,
  outlineOf,
  type Project,
  paletteItems,
  plan,
  writeValue,
} from '../../../src/core/index.ts';
import { judgeProjects } from '../oracle.ts';
import type { Disagreement, Suite } from '../suite.ts';

const FILE = 'main.yaml';
const BLANK: Project = { entry: FILE, files: [{ path: FILE, text: 'heat_template_version: 2021-04-16\n' }] };

const NEWER = 'It came after Heat 19, which the oracle runs.';

/** Types that Heat refuses with their required values alone. An entry that no longer applies is a disagreement. */
const REFUSED: Readonly<Record<string, string>> = {
  'OS::Aodh::PrometheusAlarm': NEWER,
  'OS::Octavia::AvailabilityZone': NEWER,
  'OS::Octavia::AvailabilityZoneProfile': NEWER,
  'OS::Heat::Stack': 'Heat validates it by calling the other cloud, which the oracle has none of.',
  'AWS::CloudFormation::Stack': 'Heat fetches its template from a URL, and nothing is fetched here.',
};

/** Heat wants one of several optional properties of these. The checker says so, and the user picks one. */
const CHOSEN: Readonly<Record<string, Readonly<Record<string, Data>>>> = {
  'OS::Barbican::Order': { algorithm: 'aes', bit_length: 256 },
  'OS::Cinder::Quota': { volumes: 10 },
  'OS::Neutron::Quota': { port: 10 },
  'OS::Nova::Quota': { cores: 10 },
  'OS::Octavia::Quota': { pool: 10 },
};

/** Types whose required reference must be a resource of the same stack. */
const PARTNERS: Readonly<Record<string, string>> = {
  'OS::Heat::InstanceGroup': 'AWS::AutoScaling::LaunchConfiguration',
  'AWS::AutoScaling::AutoScalingGroup': 'AWS::AutoScaling::LaunchConfiguration',
};

/** What a user would type where the schema does not say enough, by constraint or by `Type.property`. */
const ANSWERS: Readonly<Record<string, Data>> = {
  net_cidr: '10.0.0.0/24',
  ip_addr: '10.0.0.5',
  ip_or_cidr: '10.0.0.5',
  mac_addr: 'fa:16:3e:00:00:01',
  cron_expression: '0 * * * *',
  json_string: '{}',
  'AWS::EC2::VolumeAttachment.Device': '/dev/vdb',
  'OS::Aodh::CompositeAlarm.rules': [{ type: 'threshold' }, { type: 'threshold' }],
  'OS::Blazar::Lease.start_date': '2030-01-01 00:00',
  'OS::Blazar::Lease.end_date': '2030-01-02 00:00',
  'OS::Heat::AccessPolicy.AllowedResources': ['access_policy'],
  'OS::Mistral::Workflow.tasks': [{ name: 'first', action: 'std.noop' }],
  'OS::Zaqar::Subscription.subscriber': 'mailto:operator@example.org',
  'OS::Heat::ResourceGroup.type': 'OS::Heat::None',
  'OS::Heat::AutoScalingGroup.type': 'OS::Heat::None',
  'OS::Heat::ResourceChain.resources': ['OS::Heat::None'],
};

function apply(project: Project, intents: readonly Intent[]): Project {
  const planned = plan(project, intents);
  if (!planned.ok) throw new Error(planned.reason);
  return applyEdits(project, planned.edits);
}

function answer(type: string, { schema, path, part }: Field): Data {
  const named = schema.constraints.flatMap((constraint) => (constraint.kind === 'custom' ? [constraint.name] : []));
  const known = [`${type}.${path.at(-1)}`, ...named].map((key) => ANSWERS[key]).find((value) => value !== undefined);
  if (known !== undefined) return known;
  if (schema.type === 'list') return [answer(type, part(0))];
  if (schema.type === 'map') {
    const needed = [...(schema.properties ?? [])].filter(([, each]) => each.required);
    return Object.fromEntries(needed.map(([key]) => [key, answer(type, part(key))]));
  }
  for (const constraint of schema.constraints) {
    if (constraint.kind === 'allowed-values') return constraint.values[0] ?? null;
    if (constraint.kind === 'range') return Math.max(constraint.min ?? 1, 1);
  }
  return schema.type === 'boolean' ? true : schema.type === 'integer' || schema.type === 'number' ? 1 : 'example';
}

/** Drops an item on a blank template, and fills in every to-do that its form shows. */
function design(item: string, start = BLANK): Project {
  const partner = PARTNERS[item];
  const base = partner ? design(partner, start) : start;
  const { intents, created } = designDrop(base, FILE, item, partner && outlineOf(base, FILE).names.resource[0]);
  let project = apply(base, intents);
  for (const { name } of created.filter(({ kind }) => kind === 'resource'))
    for (const field of fieldAt(project, FILE, ['resources', name, 'properties']).parts()) {
      const value = field.todo ? answer(item, field) : CHOSEN[item]?.[String(field.path.at(-1))];
      if (value !== undefined) project = apply(project, writeValue(project, FILE, field.path, value));
    }
  return project;
}

/** Every pattern and every type of the palette, dropped and given its required values, against Heat. */
export const run: Suite = async () => {
  const items = [...new Set(paletteItems(BLANK, FILE).map(({ item }) => item))].filter(
    (item) => !item.startsWith('new:'),
  );
  const routed = design('pattern:network-with-router');
  const designs = [
    ...items.map((item) => ({ subject: item, project: design(item) })),
    ...items
      .filter((item) => item.startsWith('pattern:'))
      .map((item) => ({ subject: `${item} on a network`, project: design(item, routed) })),
  ];
  const verdicts = await judgeProjects(designs.map(({ project }) => project));
  const disagreements = designs.flatMap(({ subject, project }, index): Disagreement[] => {
    const verdict = verdicts[index];
    const accepted = verdict?.judged && verdict.valid;
    if (Object.hasOwn(REFUSED, subject))
      return accepted ? [{ subject, problem: 'is listed as refused, but Heat accepts it' }] : [];
    if (!accepted) return [{ subject, problem: `Heat refuses it: ${verdict?.error}` }];
    const findings = subject.startsWith('pattern:') ? analyze(project).diagnostics : [];
    return findings.map(({ message }) => ({ subject, problem: message }));
  });
  return { compared: designs.length, disagreements, notes: [`${Object.keys(REFUSED).length} listed with a reason`] };
};
