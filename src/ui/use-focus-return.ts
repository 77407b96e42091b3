import { useState } from 'react';

/** For `onCloseAutoFocus`: gives the focus back to where it was on opening, unless what was chosen has moved it. */
export function useFocusReturn(): (event: Event) => void {
  const [opener] = useState(document.activeElement);
  return (event) => {
    event.preventDefault();
    if (document.activeElement === document.body && opener instanceof HTMLElement)
      opener.focus({ preventScroll: true });
  };
}
