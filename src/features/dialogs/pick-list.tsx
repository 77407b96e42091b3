import { Command } from 'cmdk';
import { TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import type { Offer } from '../../store/state.ts';

const SHOWN = 60;

type Props = { offers: readonly Offer[]; placeholder: string; onPick(run: () => void): void };

export function PickList({ offers, placeholder, onPick }: Props) {
  const [query, setQuery] = useState('');
  const wanted = query.trim().toLowerCase();
  const words = wanted.split(/\s+/);
  const rank = ({ label }: Offer): number => {
    const name = label.toLowerCase();
    return [name === wanted, name.startsWith(wanted), name.includes(wanted), true].indexOf(true);
  };
  const matches = offers
    .map((offer, id) => ({ ...offer, id }))
    .filter(({ label, detail = '' }) => words.every((word) => `${label} ${detail}`.toLowerCase().includes(word)))
    .sort((a, b) => rank(a) - rank(b));

  return (
    <Command className="pick" label={placeholder} shouldFilter={false} loop>
      <Command.Input
        data-initial-focus
        className="field"
        placeholder={placeholder}
        value={query}
        onValueChange={setQuery}
      />
      <Command.List>
        {matches.slice(0, SHOWN).map(({ id, label, detail, warning, run }) => (
          <Command.Item key={id} value={String(id)} className="menu-item" onSelect={() => onPick(run)}>
            <span className="clip spacer">{label}</span>
            {warning && (
              <span className="menu-warning severity-warning">
                <TriangleAlert aria-hidden /> {warning}
              </span>
            )}
            <span className="clip soft">{detail}</span>
          </Command.Item>
        ))}
      </Command.List>
      {!matches.length && <p className="empty">Nothing matches.</p>}
      {matches.length > SHOWN && <p className="soft">{matches.length - SHOWN} more. Type to narrow the list.</p>}
    </Command>
  );
}
