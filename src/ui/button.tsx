import type { LucideIcon } from 'lucide-react';
import { Tooltip } from 'radix-ui';
import type { ComponentProps } from 'react';

type ButtonProps = ComponentProps<'button'> & {
  tone?: 'primary' | 'danger' | 'quiet';
  small?: boolean;
  icon?: LucideIcon;
};

export function Button({ tone, small, icon: Icon, className, children, ...rest }: ButtonProps) {
  const classes = ['button', tone, small && 'small', className].filter(Boolean).join(' ');
  return (
    <button type="button" className={classes} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

type IconButtonProps = ComponentProps<'button'> & {
  icon: LucideIcon;
  label: string;
  hint?: string;
  keys?: string;
  small?: boolean;
};

export function IconButton({ label, hint, keys, className = '', ...rest }: IconButtonProps) {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>
        <Button tone="quiet" className={`icon ${className}`} aria-label={label} {...rest} />
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tooltip floating" sideOffset={6} collisionPadding={8}>
          {hint ?? label}
          {keys && <kbd>{keys}</kbd>}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}
