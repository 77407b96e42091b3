import './editor.css';
import { useEffect, useRef } from 'react';
import { mountEditor } from './mount.ts';

export function Editor() {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => (host.current ? mountEditor(host.current) : undefined), []);
  return <div ref={host} className="editor" />;
}
