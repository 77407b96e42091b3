import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';

export function Menu({
  trigger,
  align = 'end',
  children,
}: {
  trigger: ReactNode;
  align?: 'start' | 'end';
  children: ReactNode;
}) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu floating" align={align} sideOffset={4} collisionPadding={8}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

type ItemProps = { icon: LucideIcon; keys?: string; disabled?: boolean; onSelect(): void; children: ReactNode };

export function MenuItem({ icon: Icon, keys, disabled, onSelect, children }: ItemProps) {
  return (
    <DropdownMenu.Item className="menu-item" disabled={disabled} onSelect={() => onSelect()}>
      <Icon aria-hidden />
      <span className="clip spacer">{children}</span>
      {keys && <kbd aria-hidden>{keys}</kbd>}
    </DropdownMenu.Item>
  );
}

type CheckProps = { checked: boolean; disabled?: boolean; onToggle(): void; children: ReactNode };

export function MenuCheck({ checked, disabled, onToggle, children }: CheckProps) {
  return (
    <DropdownMenu.CheckboxItem
      className="menu-item"
      checked={checked}
      disabled={disabled}
      onCheckedChange={() => onToggle()}
    >
      <span className="menu-check">{checked && <Check aria-hidden />}</span>
      {children}
    </DropdownMenu.CheckboxItem>
  );
}

export function MenuRule() {
  return <DropdownMenu.Separator className="menu-rule" />;
}
