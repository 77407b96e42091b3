- id: hotplate
  name: hotplate check
  description: Check OpenStack Heat and CloudFormation templates for cycles, races and schema faults.
  # Editing a boot script or deleting a file can break a template that did not change, so the whole tree is checked.
  entry: hotplate check
  args: [.]
  language: node
  always_run: true
  pass_filenames: false
