import { CircleX, Info, TriangleAlert } from 'lucide-react';

const ICONS = { error: CircleX, warning: TriangleAlert, info: Info };

/** Each severity has its own shape, so that none rests on colour. */
export function SeverityIcon({ severity }: { severity: keyof typeof ICONS }) {
  const Icon = ICONS[severity];
  return <Icon className={`severity-${severity}`} role="img" aria-label={severity} />;
}
