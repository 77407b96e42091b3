"""Judge many templates in one process, each with its own environment and parameters.

Takes the oracle's folder as its argument and a JSON list of requests on standard input, and prints one
verdict a line. A verdict gains `later`: what Heat would refuse once the creation is under way.
"""

import importlib
import json
import sys
from typing import Any
from unittest import mock

from heat.engine import constraints, properties
from heat.engine.resources.stack_resource import StackResource

sys.path.insert(0, sys.argv[1])
engine, judge, request = (importlib.import_module(name) for name in ("engine", "judge", "request"))


def main() -> None:
    engine.start()
    for asked in json.load(sys.stdin):
        verdict = judge.judge(asked["path"], asked["environments"], asked["parameters"])
        # One type's error handler trips over the stub's exception, which hides the words that mark it.
        verdict["judged"] &= engine.NeedsCloud.__name__ not in (verdict["error"] or "")
        values = {**asked["parameters"], **verdict["placeholders"]}
        verdict["later"] = later_refusal(asked["path"], asked["environments"], values) if verdict["valid"] else None
        print(json.dumps(verdict), flush=True)


def later_refusal(path: str, environments: list[str], values: dict[str, Any]) -> str | None:
    """Run the checks that Heat puts off: values beside references, nested stacks in full, and outputs."""
    stack = judge._validated_stack(request.load(path, environments, values), engine.new_context())
    check_constraints = constraints.Schema.validate_constraints

    def unless_empty(schema: Any, value: Any, *rest: Any, **named: Any) -> None:
        # An attribute of an uncreated resource is empty, which says nothing about its real value.
        if value:
            check_constraints(schema, value, *rest, **named)

    try:
        with (
            mock.patch.object(properties.Properties, "_find_deps_any_in_init", return_value=False),
            mock.patch.object(constraints.Schema, "validate_constraints", unless_empty),
        ):
            rehearse(stack)
    except Exception as refusal:
        return None if engine.NEEDS_CLOUD in str(refusal) else f"{type(refusal).__name__}: {refusal}"
    return None


def rehearse(stack: Any) -> None:
    stack.strict_validate = True
    stack.validate()
    for resource in stack.resources.values():
        resource.t.metadata()
        if isinstance(resource, StackResource) and resource.external_id is None:
            rehearse(resource._parse_nested_stack("child", resource.child_template(), resource.child_params()))
    for output in stack.outputs.values():
        output.get_value()


if __name__ == "__main__":
    main()
