import { resourceBehind } from '../project/attributes.ts';
import { buildModel } from '../project/build-model.ts';
import { builtInType, type Resource } from '../project/model.ts';
import { isNullValue, knownString, type Value, valueAt } from '../project/value.ts';
import { HOLE, scriptOf } from '../signals/script.ts';
import { callOf } from '../template/calls.ts';
import type { Splice } from '../text/edits.ts';
import { type Content, Copy } from '../yaml/content.ts';
import type { Path } from '../yaml/data.ts';
import { DocumentEditor, Refusal } from '../yaml/document-editor.ts';
import { parseYaml } from '../yaml/parse.ts';
import { isNull, nodeAt, stringOf } from '../yaml/tree.ts';
import { addResource } from './add-entity.ts';
import type { Draft } from './draft.ts';
import type { Intent } from './intent.ts';
import { freeName } from './names.ts';

const NATIVE_BODY = `--data-binary '{"status": "SUCCESS"}'`;

export function addSignal(draft: Draft, { file, server, handle }: Intent & { op: 'add-signal' }): void {
  const resource = buildModel({ ...draft.project, entry: file }, draft.sources, { undecided: true }).root.resources.get(
    server,
  );
  if (!resource) throw new Refusal(`${file} has no resource named "${server}".`);
  (resource.stack.template.dialect.id === 'hot' ? addHotSignal : addCfnSignal)(draft, resource, handle);
}

function kindOfScript(value: Value | undefined): 'none' | 'shell' | 'cloud-config' | 'other' {
  if (!value || isNullValue(value) || knownString(value) === '') return 'none';
  const { text } = scriptOf(value);
  if (/^\s*#cloud-config/.test(text)) return 'cloud-config';
  return text.startsWith(HOLE) || (/^\s*#!/.test(text) && !/^\s*#!.*\b(ba|da|k|z)?sh\b/.test(text)) ? 'other' : 'shell';
}

/** The change that makes a script end with `line`. A last `exit` stays last. */
function endWith(text: string, line: string): Splice[] {
  if (/^\s*#cloud-config/.test(text)) {
    const editor = new DocumentEditor(parseYaml(text));
    editor.apply([{ op: 'append', path: ['runcmd'], value: `${line}\n` }]);
    return editor.splices;
  }
  const start = /(?<=^|\n)exit( 0)?\s*$/.exec(text)?.index ?? text.length;
  return [{ range: { start, end: start }, insert: `${start === 0 || text[start - 1] === '\n' ? '' : '\n'}${line}\n` }];
}

/** Makes a Nova server or an instance of a HOT template signal a native handle at the end of its boot script. */
function addHotSignal(draft: Draft, server: Resource, handle: string): void {
  const { file } = server.stack.template;
  const isNova = builtInType(server) === 'OS::Nova::Server';
  const key = isNova ? 'user_data' : 'UserData';
  const propertiesOf = (resource: Resource): Path => ['resources', resource.name, 'properties'];
  const path = [...propertiesOf(server), key];
  const data = valueAt(server.properties, key);

  let placeholder = '%wc_notify%';
  for (let serial = 2; usesKey(draft, file, path, placeholder); serial += 1) placeholder = `%wc_notify_${serial}%`;
  const params = { [placeholder]: { get_attr: [handle, 'curl_cli'] } };
  const line = `${placeholder} ${NATIVE_BODY}`;
  const replacing = (template: Content): Content => ({ str_replace: { template, params } });
  const setFormat = (): void => {
    if (isNova && !valueAt(server.properties, 'user_data_format'))
      draft.apply(file, { op: 'set', path: [...propertiesOf(server), 'user_data_format'], value: 'RAW' });
  };

  /** Adds the line to the script at a path, if that is written out or can be followed by more shell. */
  const extend = (at: Path, value: Value | undefined): boolean => {
    const { document, language } = draft.template(file);
    const node = nodeAt(document.root, ...at);
    const call = callOf(node, language.functions);
    const kind = kindOfScript(value);
    const inner =
      call?.name.startsWith('str_replace') && !callOf(nodeAt(call.args, 'params'), language.functions)
        ? [...at, call.name]
        : undefined;
    const written = stringOf(inner ? nodeAt(call?.args, 'template') : node);
    if (kind === 'other' || (kind === 'cloud-config' && (written === undefined || !parseYaml(written).readable)))
      return false;
    if (kind === 'none') draft.apply(file, { op: 'set', path: at, value: replacing(`#!/bin/sh\n${line}\n`) });
    else if (written === undefined)
      draft.apply(file, { op: 'set', path: at, value: { list_join: ['', [new Copy(at), replacing(`\n${line}\n`)]] } });
    else {
      draft.apply(file, { op: 'retext', path: inner ? [...inner, 'template'] : at, changes: endWith(written, line) });
      if (inner)
        draft.apply(file, { op: 'set', path: [...inner, 'params', placeholder], value: params[placeholder] ?? null });
      else draft.apply(file, { op: 'set', path: at, value: replacing(new Copy(at)) });
    }
    return true;
  };

  if (kindOfScript(data) === 'none') setFormat();
  const config = resourceBehind(data);
  const users = [...server.stack.resources.values()].filter(({ references }) =>
    references.some(({ name }) => name === config?.name),
  );
  const own = config?.stack === server.stack && users.length === 1 ? config : undefined;
  if (
    own &&
    builtInType(own) === 'OS::Heat::CloudConfig' &&
    valueAt(own.properties, 'cloud_config')?.origin.node?.kind === 'map'
  ) {
    draft.apply(file, { op: 'append', path: [...propertiesOf(own), 'cloud_config', 'runcmd'], value: replacing(line) });
    return;
  }
  if (
    own && builtInType(own) === 'OS::Heat::SoftwareConfig'
      ? extend([...propertiesOf(own), 'config'], valueAt(own.properties, 'config'))
      : !config && extend(path, data)
  )
    return;
  if (!isNova)
    throw new Refusal(`The boot script of ${server.name} is not a shell script that Hotplate can add a line to.`);

  // Anything else stays as it is, and a second part follows. cloud-init runs parts in the order of their file names.
  const name = freeName(draft.template(file), [server.name, 'boot']);
  const parts: Content[] = [
    { config: new Copy(path) },
    { config: replacing(`#!/bin/sh\n${line}\n`), filename: 'zz-signal.sh' },
  ];
  addResource(draft, {
    op: 'add-resource',
    file,
    name,
    type: 'OS::Heat::MultipartMime',
    after: server.name,
    properties: { parts },
  });
  draft.apply(file, { op: 'set', path, value: { get_resource: name } });
  if (knownString(valueAt(server.properties, 'user_data_format')) === 'HEAT_CFNTOOLS')
    throw new Refusal(`${server.name} needs user_data_format RAW or SOFTWARE_CONFIG to run a second script.`);
  setFormat();
}

function usesKey(draft: Draft, file: string, path: Path, key: string): boolean {
  const { root, text } = draft.template(file).document;
  const range = nodeAt(root, ...path)?.range;
  return range !== undefined && text.slice(range.start, range.end).includes(key);
}

/** The same for CloudFormation format, where the handle is a signed URL. */
function addCfnSignal(draft: Draft, server: Resource, handle: string): void {
  const { file, target } = server.stack.template;
  const key = builtInType(server) === 'OS::Nova::Server' ? 'user_data' : 'UserData';
  const kind = kindOfScript(valueAt(server.properties, key));
  const body = `{"Status": "SUCCESS", "Reason": "Ready", "UniqueId": "${server.name}", "Data": "Ready"}`;
  const curl = `curl -fsS -X PUT -H 'Content-Type:' --data-binary '${body}' '`;
  const { document, language } = draft.template(file);
  let path: Path = ['Resources', server.name, 'Properties', key];
  if (callOf(nodeAt(document.root, ...path), language.functions)?.operation === 'base64')
    path = [...path, 'Fn::Base64'];
  const node = nodeAt(document.root, ...path);
  const call = callOf(node, language.functions);
  const template =
    call?.operation === 'substitute' ? [...path, call.name, ...(call.args.kind === 'list' ? [0] : [])] : undefined;
  const written = template && stringOf(nodeAt(document.root, ...template));
  const pieces = [`\n${curl}`, { Ref: handle }, "'\n"];

  if (template && written !== undefined && kind !== 'other')
    draft.apply(file, { op: 'retext', path: template, changes: endWith(written, `${curl}\${${handle}}'`) });
  else if (kind === 'none') {
    const script: Content =
      target === 'aws'
        ? { 'Fn::Sub': `#!/bin/sh\n${curl}\${${handle}}'\n` }
        : { 'Fn::Join': ['', ['#!/bin/sh', ...pieces]] };
    draft.apply(file, {
      op: 'set',
      path,
      value: isNull(node) && path.length === 4 ? { 'Fn::Base64': script } : script,
    });
  } else if (kind !== 'shell')
    throw new Refusal(`The boot script of ${server.name} is not a shell script that Hotplate can add a line to.`);
  else if (
    call?.operation === 'join' &&
    stringOf(nodeAt(call.args, 0)) === '' &&
    nodeAt(call.args, 1)?.kind === 'list'
  ) {
    draft.apply(file, ...pieces.map((value) => ({ op: 'append' as const, path: [...path, call.name, 1], value })));
  } else draft.apply(file, { op: 'set', path, value: { 'Fn::Join': ['', [new Copy(path), ...pieces]] } });
}
