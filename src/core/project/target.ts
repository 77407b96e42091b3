import { heatCatalog } from '../catalog/heat-catalog.ts';
import type { Target } from '../template/catalog-types.ts';
import { oncePer } from '../template/once-per.ts';
import { nearest } from '../text/nearest.ts';
import { isTemplateName } from '../text/paths.ts';
import { entriesOf, forEachPair, nodeAt, stringOf, type YamlDocument } from '../yaml/tree.ts';
import type { Project } from './project.ts';
import { dialectOf, type Sources } from './sources.ts';

const HEAT_FUNCTIONS = /^Fn::(Replace|MemberListToMap|ResourceFacade)$/;
/** Images that Heat's own tools are built into, and Nova's default zone. */
const HEAT_VALUES = /-cfntools$|^nova$/;
const AWS_KEYS = /^(Fn::(Sub|ImportValue|Cidr|Transform|ForEach::.*)|CreationPolicy|UpdateReplacePolicy|Export)$/;
const AWS_VALUES =
  /^(AWS::(NoValue|AccountId|Partition|URLSuffix|NotificationARNs)|ami-[\da-f]{8,}|arn:aws:.*|(List<)?AWS::.*::(Id|KeyName|Name|Value<.*)>?)$/;

/** The engine that a project is written for: the one it names, or else the one that its text gives away. */
export function targetOf(project: Project, sources: Sources): Target {
  const document = sources.document(project.entry);
  if (dialectOf(document).id === 'hot') return 'heat';
  return project.target ?? (project.environments?.length ? 'heat' : detectTarget(document));
}

const detectTarget = oncePer(
  (document: YamlDocument): Target => (needsHeat(document) || !needsAws(document) ? 'heat' : 'aws'),
);

function resourcesOf(document: YamlDocument): { type: string; properties: string[] }[] {
  return [...entriesOf(nodeAt(document.root, 'Resources')).values()].map(({ value }) => ({
    type: stringOf(nodeAt(value, 'Type')) ?? '',
    properties: [...entriesOf(nodeAt(value, 'Properties')).keys()],
  }));
}

function needsHeat(document: YamlDocument): boolean {
  let found = entriesOf(document.root).has('HeatTemplateFormatVersion');
  found ||= resourcesOf(document).some(({ type }) => type.startsWith('OS::') || isTemplateName(type));
  forEachPair(document.root, ({ name, value }) => {
    found ||= HEAT_FUNCTIONS.test(name) || HEAT_VALUES.test(stringOf(value) ?? '');
  });
  return found;
}

/** Heat runs a small, old part of CloudFormation; anything beyond it means AWS. */
function needsAws(document: YamlDocument): boolean {
  const sections = entriesOf(document.root);
  let found = document.shortTags.length > 0 || !sections.has('AWSTemplateFormatVersion');
  found ||= ['Transform', 'Metadata', 'Rules', 'Globals'].some((section) => sections.has(section));
  found ||= resourcesOf(document).some(({ type }) => /^(AWS|Custom|Alexa)::/.test(type) && !heatCatalog.get(type));
  found ||= resourcesOf(document).some(({ type, properties }) => {
    const known = type.startsWith('AWS::') ? heatCatalog.get(type)?.properties : undefined;
    return (
      known &&
      properties.some((name) =>
        known.has(name) ? !known.get(name)?.implemented : !nearest(name, known.keys())?.evident,
      )
    );
  });
  forEachPair(document.root, ({ name, value }) => {
    found ||= AWS_KEYS.test(name) || AWS_VALUES.test(stringOf(value) ?? '');
    // Only `aws cloudformation package` can do anything with a local path here.
    found ||= name === 'TemplateURL' && /^[\w./-]+\.(ya?ml|json|template)$/.test(stringOf(value) ?? '');
  });
  return found;
}
