import type { ContentMap } from '../yaml/content.ts';
import type { Sketch } from './sketch.ts';

export type Pattern = {
  id: string;
  label: string;
  summary: string;
  /** The type whose icon it has. */
  type: string;
  draw(sketch: Sketch): void;
};

/** Adds a handle that the boot script of `server` signals, and a condition that waits for it. */
export function addWait(sketch: Sketch, server: string): void {
  const { file, template } = sketch.scene;
  const native = template.dialect.id === 'hot';
  const family = native ? 'OS::Heat' : 'AWS::CloudFormation';
  const timeout = sketch.parameter({
    words: ['boot', 'timeout'],
    description: 'Seconds to wait for a boot script',
    type: 'number',
  });
  const handle = sketch.add(`${family}::WaitConditionHandle`, [server, 'handle']);
  const properties: ContentMap = native
    ? { handle: sketch.ref(handle), timeout }
    : { Handle: sketch.ref(handle), Timeout: timeout };
  sketch.add(`${family}::WaitCondition`, [server, 'ready'], properties, { dependsOn: [server] });
  sketch.intents.push({ file, op: 'add-signal', server, handle });
}
