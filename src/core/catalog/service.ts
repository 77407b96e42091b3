/** The service in a type's name: `Neutron` for `OS::Neutron::Port`, `Acme` for `Acme::Widget`. */
export function serviceOf(typeName: string): string {
  const parts = typeName.split('::');
  return parts[parts.length > 2 ? 1 : 0] ?? '';
}
