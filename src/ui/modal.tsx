import { Dialog } from 'radix-ui';
import type { ReactNode } from 'react';
import { useFocusReturn } from './use-focus-return.ts';

type Props = { title: string; detail?: string; wide?: boolean; onClose(): void; children: ReactNode };

/** Focus starts on the element marked `data-initial-focus`, and goes back to where it was. */
export function Modal({ title, detail, wide, onClose, children }: Props) {
  const returnFocus = useFocusReturn();
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="modal-veil" />
        <Dialog.Content
          className={`modal floating ${wide ? 'wide' : ''}`}
          {...(detail ? {} : { 'aria-describedby': undefined })}
          onOpenAutoFocus={(event) => {
            const first = (event.target as HTMLElement).querySelector<HTMLElement>('[data-initial-focus]');
            if (!first) return;
            event.preventDefault();
            first.focus();
            if (first instanceof HTMLInputElement) first.select();
          }}
          onCloseAutoFocus={returnFocus}
        >
          <div>
            <Dialog.Title>{title}</Dialog.Title>
            {detail && <Dialog.Description className="modal-detail">{detail}</Dialog.Description>}
          </div>
          {children}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
