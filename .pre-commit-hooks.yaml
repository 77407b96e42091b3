- id: hotplate
  name: hotplate check
  description: Check OpenStack Heat and CloudFormation templates for cycles, races and schema faults.
  # A change to one file can break the templates that nest it, so the whole tree is checked.
  entry: hotplate check
  args: [.]
  language: node
  files: \.(ya?ml|json|template|hot)$
  pass_filenames: false
