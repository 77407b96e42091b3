import type { Rule } from '../rule.ts';
import { deprecatedProperty } from './deprecated-property.ts';
import { deprecatedType } from './deprecated-type.ts';
import { missingProperty } from './missing-property.ts';
import { oldAndNewProperty } from './old-and-new-property.ts';
import { parameterConstraint } from './parameters/parameter-constraint.ts';
import { parameterDefinition } from './parameters/parameter-definition.ts';
import { parameterGroups } from './parameters/parameter-groups.ts';
import { parameterValue } from './parameters/parameter-value.ts';
import { cloudDependent, propertyCombination } from './property-combination.ts';
import { propertyConstraint } from './property-constraint.ts';
import { propertyType } from './property-type.ts';
import { providerMismatch } from './provider-mismatch.ts';
import { unknownProperty } from './unknown-property.ts';

export const propertyRules: readonly Rule[] = [
  unknownProperty,
  missingProperty,
  propertyType,
  propertyConstraint,
  propertyCombination,
  cloudDependent,
  oldAndNewProperty,
  deprecatedProperty,
  deprecatedType,
  providerMismatch,
  parameterDefinition,
  parameterConstraint,
  parameterValue,
  parameterGroups,
];
