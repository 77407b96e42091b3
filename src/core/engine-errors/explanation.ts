import type { Resource } from '../project/model.ts';
import type { Diagnostic } from '../report/report.ts';
import type { Place, Range } from '../text/range.ts';

/** Something that the engine's message names or implicates. */
export type Suspect = Place & {
  /** A bystander is listed or failed only because of a cause. */
  role: 'cause' | 'bystander';
  stack: string;
  resource?: string;
  message: string;
};

export type Explanation = {
  /** What the message says, in plain words. */
  summary: string;
  /** Causes first. */
  suspects: Suspect[];
  /** Our own findings about the causes, which may have fixes. */
  diagnostics: Diagnostic[];
};

export type Reading = Pick<Explanation, 'summary' | 'suspects'>;

export function suspect(
  role: Suspect['role'],
  resource: Resource,
  message: string,
  range: Range = resource.definition.pair.key.range,
): Suspect {
  return {
    role,
    stack: resource.stack.id,
    resource: resource.name,
    file: resource.stack.template.file,
    range,
    message,
  };
}
