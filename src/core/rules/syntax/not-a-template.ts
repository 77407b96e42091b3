import { foreignKind } from '../../repair/foreign.ts';
import type { Rule } from '../rule.ts';
import { documentsOf } from './documents.ts';

export const notATemplate: Rule = {
  id: 'not-a-template',
  category: 'syntax',
  doc: {
    title: 'The file is written for another tool',
    why: 'Neither Heat nor CloudFormation reads Terraform, Kubernetes or Ansible files, and a Jinja template has to be rendered first.',
    bad: 'resource "openstack_networking_network_v2" "net" {\n  name = "front"\n}\n',
    good: 'resources:\n  net:\n    type: OS::Neutron::Net\n    properties: { name: front }\n',
  },
  *check(model) {
    for (const { file, document, stack } of documentsOf(model)) {
      const foreign = foreignKind(document.text, document.readable);
      if (foreign)
        yield { file, stack, severity: 'error', ...foreign, explains: { start: 0, end: document.text.length } };
    }
  },
};
