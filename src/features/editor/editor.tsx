import './editor.css';
import { useEffect, useRef } from 'react';
import { mountEditor } from './mount.ts';

export function Editor() {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => (host.current ? mountEditor(host.current) : undefined), []);
  // React Flow does not know Monaco for a text field; `nokey` makes it leave these keys alone.
  return <div ref={host} className="editor nokey" />;
}
