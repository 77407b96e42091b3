"""Print the facts about every resource type of the Heat that Python imports, as JSON.

No description text is read. A fact that has its usual value is left out, to keep the catalog small.
Any arguments are NAME=PATH pairs: provider templates to list as types.
"""

import json
import logging
import sys
from pathlib import Path
from typing import Any

from heat import policies
from heat.common import context
from heat.engine import constraints, environment, properties, resources
from heat.engine.resource import Resource
from heat.engine.resources.openstack.heat.none_resource import NoneResource
from heat.engine.stack import Stack
from heat.engine.template import Template
from heat.engine.translation import TranslationRule
from oslo_config import cfg

Facts = dict[str, Any]

# Heat decides these in code (needs_replace_with_prop_diff), where no schema shows it.
MAYBE_REPLACED = {
    "OS::Nova::Server": ("flavor", "image", "user_data"),
    "AWS::EC2::EIPAssociation": ("InstanceId", "EIP", "AllocationId", "NetworkInterfaceId"),
    "OS::Heat::Stack": ("context",),
}


def main() -> None:
    logging.disable(logging.CRITICAL)
    cfg.CONF(args=[], default_config_files=[], default_config_dirs=[])
    cfg.CONF.set_override("plugin_dirs", [])
    cfg.CONF.set_override("environment_dir", "")
    providers = dict(argument.split("=", 1) for argument in sys.argv[1:])
    urls = {name: Path(path).resolve().as_uri() for name, path in providers.items()}
    resources.global_env().load({"resource_registry": urls})
    registry = resources.global_env().registry._registry
    types = {
        name: type_facts(name, info.get_class())
        for name, info in sorted(registry.items())
        if isinstance(info, (environment.ClassResourceInfo, environment.TemplateResourceInfo))
    }
    json.dump(types, sys.stdout)


def type_facts(name: str, plugin: Any) -> Facts:
    schemas = schema_facts(plugin.properties_schema)
    for key in MAYBE_REPLACED.get(name, ()):
        schemas[key]["update"] = "maybe-replace"
    attributes = {**plugin.attributes_schema, **plugin.base_attributes_schema}
    # Resources hold their stack weakly, so it needs a name here.
    stack = probe_stack(name)
    probe = plugin_instance(plugin, stack)
    reference = probe.FnGetRefId()
    return given(
        support=support(plugin),
        className=type(probe).__name__,
        properties=schemas,
        attributes={
            key: given(type=schema.type and schema.type.lower(), support=support(schema))
            for key, schema in attributes.items()
        },
        updatePolicy=schema_facts(plugin.update_policy_schema),
        renames=renames(probe),
        openAttributes=plugin.get_attribute is not Resource.get_attribute or plugin.FnGetAtt is not Resource.FnGetAtt,
        openProperties=issubclass(plugin, NoneResource),
        nullIdInValidation=reference is None,
        idInValidation=None if reference == probe.name else reference,
        snapshots=callable(getattr(plugin, "handle_snapshot_delete", None)),
        adminOnly=admin_only(name),
    )


def probe_stack(name: str) -> Any:
    template = Template({"heat_template_version": "2018-08-31", "resources": {"probe": {"type": name}}})
    return Stack(context.RequestContext(username="user", project_id="project", is_admin=True), "stack", template)


def plugin_instance(plugin: Any, stack: Any) -> Any:
    """Build a resource that sets no property. Some translation rules insist on one, so they are skipped."""
    bare = type(plugin.__name__, (plugin,), {"translate_properties": lambda *_args, **_kwargs: None})
    return bare("probe", stack.defn.resource_definition("probe"), stack)


def renames(probe: Any) -> list[Facts]:
    try:
        rules = probe.translation_rules(probe.properties) or []
    except ValueError:
        # Only rules that look a name up in the cloud depend on a required property.
        return []
    return [
        {"from": rule.get_value_absolute_path(full_value_name=True), "to": rule.translation_path}
        for rule in rules
        if rule.rule == TranslationRule.REPLACE and rule.value is None
    ]


def admin_only(name: str) -> bool:
    rules = {f"resource_types:{name}", f"resource_types:{name.rpartition('::')[0]}::*"}
    return any(rule.name in rules for rule in policies.resource_types.list_rules())


def schema_facts(schemas: dict[str, Any]) -> Facts:
    return {name: property_facts(schema) for name, schema in properties.schemata(schemas).items()}


def property_facts(schema: Any) -> Facts:
    children = schema.schema
    is_list = schema.type == properties.Schema.LIST
    facts = given(
        type=None if schema.type == properties.Schema.STRING else schema.type.lower(),
        required=schema.required,
        constraints=[constraint_facts(rule) for rule in schema.constraints],
        update="refused" if schema.immutable else "in-place" if schema.update_allowed else None,
        support=support(schema),
        unimplemented=not schema.implemented,
        converts=schema.allow_conversion,
    )
    if is_list and children:
        facts["item"] = property_facts(children["*"])
    if children is not None and not is_list:
        facts["properties"] = schema_facts(children)
    if schema.default is not None:
        facts["default"] = schema.default
    return facts


def constraint_facts(rule: Any) -> Facts:
    if isinstance(rule, constraints.AllowedValues):
        return {"kind": "allowed-values", "values": list(rule.allowed)}
    if isinstance(rule, constraints.AllowedPattern):
        return {"kind": "pattern", "pattern": rule.pattern}
    if isinstance(rule, constraints.CustomConstraint):
        return {"kind": "custom", "name": rule.name}
    if isinstance(rule, (constraints.Range, constraints.Modulo)):
        return {"kind": rule._name(), **rule._constraint()}
    raise SystemExit(f"Heat has a kind of constraint that the catalog cannot hold: {type(rule).__name__}")


def support(owner: Any) -> str | None:
    status: str = owner.support_status.status.lower()
    return None if status == "supported" else status


def given(**facts: Any) -> Facts:
    return {key: value for key, value in facts.items() if value}


if __name__ == "__main__":
    main()
