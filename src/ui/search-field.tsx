import { Search } from 'lucide-react';
import type { ComponentProps } from 'react';

export function SearchField({ label, ...rest }: ComponentProps<'input'> & { label: string }) {
  return (
    <div className="search">
      <Search aria-hidden />
      <input type="search" className="field" aria-label={label} placeholder={label} spellCheck={false} {...rest} />
    </div>
  );
}
