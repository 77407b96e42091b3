/** What most connections on AWS lead to, so that the canvas can offer them before the template names any. */
export const USUAL_AWS_SERVICES = [
  'EC2',
  'IAM',
  'S3',
  'Lambda',
  'AutoScaling',
  'ElasticLoadBalancingV2',
  'CloudFormation',
].map((service) => `AWS::${service}::`);
