"""Write the Heat catalog: the installed Heat's types, plus what a later Heat adds to them."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

Facts = dict[str, Any]

HERE = Path(__file__).resolve().parent
CATALOG = HERE.parents[1] / "src/core/catalog/generated/heat.json"
LATER = HERE / "generated/later.json"

# Heat's default environment maps these to templates that Debian's python3-heat leaves out.
PROVIDERS = {
    "AWS::CloudWatch::Alarm": "etc/heat/templates/AWS_CloudWatch_Alarm.yaml",
    "AWS::RDS::DBInstance": "etc/heat/templates/AWS_RDS_DBInstance.yaml",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--later", type=Path, metavar="DIR", help="a checkout of Heat to take later changes from")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if the catalog is out of date")
    arguments = parser.parse_args()

    types = read_facts(None)
    changes = differences(types, read_facts(arguments.later)) if arguments.later else json.loads(LATER.read_text())
    for path, text in ((LATER, one_line_each(changes)), (CATALOG, one_line_each(merged(types, changes)))):
        if not arguments.check:
            path.write_text(text)
        elif path.read_text() != text:
            sys.exit(f"{path} is out of date: run npm run catalog")


def read_facts(source: Path | None) -> Facts:
    """Run facts.py in a process of its own, as two releases of Heat cannot share one."""
    command = [sys.executable, "-B", "-W", "ignore", str(HERE / "facts.py")]
    variables = {**os.environ, "PYTHONHASHSEED": "0"}
    if source:
        if not (source / "heat/engine").is_dir():
            sys.exit(f"{source} is not a checkout of Heat: it has no heat/engine")
        command += [f"{name}={source / path}" for name, path in PROVIDERS.items()]
        variables["PYTHONPATH"] = str(source)
    result = subprocess.run(command, env=variables, stdout=subprocess.PIPE, check=False)
    if result.returncode:
        sys.exit("Could not read Heat's types. On Debian, install python3-heat and use /usr/bin/python3.")
    facts: Facts = json.loads(result.stdout)
    return facts


def differences(installed: Facts, later: Facts) -> Facts:
    """Return what the later release adds or retires. What it tightens is left out, as clouds run either."""
    changes: Facts = {}
    for name, facts in later.items():
        old = installed.get(name)
        if old is None:
            changes[name] = facts if name in PROVIDERS else {**facts, "newer": True}
        elif facts.get("openProperties") and not old.get("openProperties"):
            changes[name] = {"support": "hidden", "retired": True}
        elif change := additions(old, facts):
            changes[name] = change
    return changes


def additions(old: Facts, new: Facts) -> Facts:
    """Compare two schemas of one type or property."""
    change: Facts = {}
    for section in ("properties", "attributes"):
        known = old.get(section, {})
        found = {
            key: additions(known[key], schema) if key in known else {**schema, "newer": True}
            for key, schema in new.get(section, {}).items()
        }
        if any(found.values()):
            change[section] = {key: schema for key, schema in found.items() if schema}
    if "item" in old and "item" in new and (item := additions(old["item"], new["item"])):
        change["item"] = item
    if new.get("support") and new["support"] != old.get("support"):
        change["support"] = new["support"]
    if allowed_values(old) and allowed_values(old) < allowed_values(new):
        change["constraints"] = new["constraints"]
    return change


def allowed_values(schema: Facts) -> set[Any]:
    return {value for rule in schema.get("constraints", []) for value in rule.get("values", [])}


def merged(base: Facts, changes: Facts) -> Facts:
    result = dict(base)
    for key, change in changes.items():
        result[key] = merged(base[key], change) if key in base and isinstance(change, dict) else change
    return result


def one_line_each(types: Facts) -> str:
    lines = (f"{json.dumps(name)}:{json.dumps(types[name], separators=(',', ':'))}" for name in sorted(types))
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    main()
