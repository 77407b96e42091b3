const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const IPV4 = new RegExp(`^${OCTET}(?:\\.${OCTET}){3}$`);

/** Neutron takes an IPv4 address only in its plain form: four numbers with no leading zeros. */
export function isAddress(text: string): boolean {
  return IPV4.test(text) || isIpv6(text);
}

/** Bits after the prefix may be set. */
export function isCidr(text: string): boolean {
  const [address = '', prefix = '', ...more] = text.split('/');
  if (more.length > 0) return false;
  if (IPV4.test(address)) return /^(?:3[0-2]|[12]?\d)$/.test(prefix);
  return isIpv6(address) && ((/^\d+$/.test(prefix) && Number(prefix) <= 128) || isIpv6(prefix));
}

export function isIpv6(text: string): boolean {
  const tail = text.slice(text.lastIndexOf(':') + 1);
  const halves = (IPV4.test(tail) ? `${text.slice(0, -tail.length)}0:0` : text).split('::');
  const groups = halves.flatMap((half) => (half ? half.split(':') : []));
  const complete = halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
  return complete && groups.every((group) => /^[0-9a-f]{1,4}$/i.test(group));
}

/** The spellings that netaddr reads: a separator, the digits in a group, and the number of groups. */
const MAC_FORMS: readonly [separators: string, digits: string, groups: number][] = [
  [':-', '1,2', 6],
  [':.-', '1,4', 3],
  [':-', '5,6', 2],
  [':', '11,12', 1],
];

export function isMacAddress(text: string): boolean {
  return MAC_FORMS.some(([separators, digits, count]) =>
    [...separators].some((separator) => {
      const groups = text.split(separator);
      return groups.length === count && groups.every((group) => new RegExp(`^[0-9a-f]{${digits}}$`, 'i').test(group));
    }),
  );
}

export function isDnsName(text: string): boolean {
  const name = text.replace(/\.$/, '');
  const labels = name.split('.');
  const numericTop = name !== text && labels.length > 1 && /^\d+$/.test(labels.at(-1) ?? '');
  return name.length <= 255 && !numericTop && labels.every((label) => /^(?!-)[a-z0-9-]{1,63}(?<!-)$/.test(label));
}
