import './editor.css';
import { useEffect, useRef, useState } from 'react';
import { useStore } from '../../store/state.ts';
import { mountEditor } from './mount.ts';

/** Starting Monaco holds the page up, so the graph goes first unless it takes longer than this. */
const HEAD_START_MS = 1200;

export function Editor() {
  const host = useRef<HTMLDivElement>(null);
  const drawn = useStore(({ analysis, layingOut }) => analysis !== undefined && !layingOut);
  const [due, setDue] = useState(false);
  useEffect(() => {
    const timers = [setTimeout(() => setDue(true), HEAD_START_MS)];
    const frame = requestAnimationFrame(() => drawn && timers.push(setTimeout(() => setDue(true), 50)));
    return () => {
      cancelAnimationFrame(frame);
      timers.forEach(clearTimeout);
    };
  }, [drawn]);
  useEffect(() => (due && host.current ? mountEditor(host.current) : undefined), [due]);
  // React Flow does not know Monaco for a text field; `nokey` makes it leave these keys alone.
  return <div ref={host} className="editor nokey" />;
}
