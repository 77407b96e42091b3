import { cfnSample } from './cfn.ts';
import { conditionsSample } from './conditions.ts';
import { functionsSample } from './functions.ts';
import { corpusMutant, mutated } from './mutants.ts';
import { nestedSample } from './nested.ts';
import { networksSample } from './networks.ts';
import { parametersSample } from './parameters.ts';
import { propertiesSample } from './properties.ts';
import type { Generator } from './sample.ts';

export const GENERATORS: Readonly<Record<string, Generator>> = {
  cfn: cfnSample,
  conditions: conditionsSample,
  corpus: corpusMutant,
  functions: functionsSample,
  nested: nestedSample,
  networks: networksSample,
  parameters: parametersSample,
  properties: propertiesSample,
  structure: (random) => mutated(random, random.pick([cfnSample, conditionsSample, nestedSample])(random)),
};
