export const BLANK_TEMPLATE = 'heat_template_version: 2021-04-16\n\ndescription: A new stack.\n\nresources:\n';
