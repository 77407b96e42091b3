import { askWorker } from '../worker/linguist.ts';
import { QUESTIONS, type Question } from '../worker/questions.ts';
import { isSlowToParse } from './settled.ts';
import { getState } from './state.ts';

let asked = 0;

type Answer<Name extends Question['name']> = ReturnType<(typeof QUESTIONS)[Name]> | undefined;

/** Asks about a place in the text as it is now. A large file is parsed in a worker. */
export async function askLanguage<Name extends Question['name']>(
  name: Name,
  file: string,
  offset: number,
): Promise<Answer<Name>> {
  const { project } = getState().work;
  if (!isSlowToParse(project, file)) return QUESTIONS[name](project, file, offset) as Answer<Name>;

  const turn = ++asked;
  const answer = await askWorker({ name, project, file, offset }, () => turn === asked);
  return answer as Answer<Name>;
}
