"""Ask Heat's own update logic what becomes of one resource when its properties change.

Takes the oracle's folder as its argument and a JSON list of [type, old properties, new properties] on standard
input, and prints one answer a line: null for no change or no answer, or else update, replace or refuse.
"""

import importlib
import json
import sys
from typing import Any

from heat.common import exception
from heat.engine import resource, stack, template

sys.path.insert(0, sys.argv[1])
engine = importlib.import_module("engine")


def stack_of(type_name: str, properties: dict[str, Any]) -> Any:
    body = {"heat_template_version": "2021-04-16", "resources": {"it": {"type": type_name, "properties": properties}}}
    return stack.Stack(engine.new_context(), "stack", template.Template(body))


def answer(type_name: str, old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    try:
        stacks = stack_of(type_name, old), stack_of(type_name, new)  # Resources hold their stacks only weakly.
        before, after = (one["it"] for one in stacks)
        before.action, before.status = before.CREATE, before.COMPLETE
        changed = before.preview_update(after.t, before.t.freeze(), after.properties, before.properties, None)
    except resource.UpdateReplace:
        return {"judged": True, "action": "replace"}
    except exception.NotSupported:
        return {"judged": True, "action": "refuse"}
    except Exception:  # The type asks the cloud, or cannot be built from these values.
        return {"judged": False}
    return {"judged": True, "action": "update" if changed else None}


def main() -> None:
    engine.start()
    for type_name, old, new in json.load(sys.stdin):
        print(json.dumps(answer(type_name, old, new)))


if __name__ == "__main__":
    main()
