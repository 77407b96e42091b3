import './change-tag.css';
import { Ban, CircleHelp, type LucideIcon, Minus, Pencil, Plus, Replace } from 'lucide-react';

const ICONS: Readonly<Record<string, LucideIcon>> = {
  refuse: Ban,
  remove: Minus,
  replace: Replace,
  'may-replace': CircleHelp,
  update: Pencil,
  add: Plus,
};

/** What an update does to a resource, by icon and word as well as colour. */
export function ChangeTag({ action, children, title }: { action: string; children: string; title?: string }) {
  const Icon = ICONS[action] ?? Pencil;
  return (
    <span className="change-tag" data-update={action} title={title}>
      <Icon aria-hidden />
      {children}
    </span>
  );
}
