import { dedent } from '../example-project.ts';

/** A CloudFormation template for a rule's documentation. */
export function awsExample(text: string): string {
  return `AWSTemplateFormatVersion: '2010-09-09'\n${dedent(text)}`;
}
