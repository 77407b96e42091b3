import type { Arrangement, Size } from './geometry.ts';
import { layOutInGroups } from './grouped.ts';
import { GROUPED } from './groups.ts';
import type { Picture } from './picture.ts';
import { layOutWhole } from './whole.ts';

/** Places every node, with what is created first at the top or the left. With no `direction`, it takes the better one. */
export function layOut(picture: Picture, viewport: Size, direction?: Arrangement['direction']): Arrangement {
  return (picture.nodes.length > GROUPED ? layOutInGroups : layOutWhole)(picture, viewport, direction);
}
