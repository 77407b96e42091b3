import {
  Bell,
  Box,
  Boxes,
  Cable,
  Container,
  Database,
  FileCode,
  Globe,
  HardDrive,
  Hourglass,
  KeyRound,
  Layers,
  type LucideIcon,
  Network,
  Router,
  Server,
  Shield,
  Split,
  Users,
  Variable,
  Waypoints,
} from 'lucide-react';
import type { CSSProperties } from 'react';

const [NETWORK, COMPUTE, STORAGE, SECURITY, ORCHESTRATION, MONITORING] = [205, 262, 70, 155, 305, 350];

/** The first match wins: particular types, then whole services. The hue tells the family. */
const LOOKS: readonly [RegExp, LucideIcon, number][] = [
  [/\.(ya?ml|template|json)$|::Stack$/, Layers, ORCHESTRATION],
  [/SecurityGroup|Firewall|NetworkAcl/, Shield, SECURITY],
  [/KeyPair|AccessKey|Barbican|KMS|RandomString/, KeyRound, SECURITY],
  [/Keystone|IAM/, Users, SECURITY],
  [/Octavia|LBaaS|LoadBalanc|Neutron::(Pool|HealthMonitor)/, Split, NETWORK],
  [/FloatingIP|EIP|Designate|Route53/, Globe, NETWORK],
  [/Route|Gateway/, Router, NETWORK],
  [/::Port$|NetworkInterface/, Cable, NETWORK],
  [/Subnet/, Waypoints, NETWORK],
  [/Neutron|VPC/, Network, NETWORK],
  [/Cinder|Volume|Manila|Swift|S3|Glance/, HardDrive, STORAGE],
  [/Trove|RDS|DynamoDB/, Database, STORAGE],
  [/WaitCondition|Delay/, Hourglass, ORCHESTRATION],
  [/Config|Deployment|MultipartMime|SoftwareComponent/, FileCode, ORCHESTRATION],
  [/ResourceGroup|ResourceChain|InstanceGroup|Scaling|Senlin/, Boxes, ORCHESTRATION],
  [/Aodh|Ceilometer|Monasca|CloudWatch|Alarm|Zaqar/, Bell, MONITORING],
  [/Magnum|Zun|ECS|EKS/, Container, COMPUTE],
  [/Nova|EC2|Ironic|Server/, Server, COMPUTE],
  [/Heat::Value/, Variable, ORCHESTRATION],
];

const looks = new Map<string, (typeof LOOKS)[number] | undefined>();

function lookOf(type: string) {
  if (!looks.has(type))
    looks.set(
      type,
      LOOKS.find(([pattern]) => pattern.test(type)),
    );
  return looks.get(type);
}

export const hueOf = (type: string): number | undefined => lookOf(type)?.[2];

export function TypeIcon({ type }: { type: string }) {
  const [, Icon = Box, hue] = lookOf(type) ?? [];
  return (
    <span className="type-icon" style={{ '--hue': hue ?? 270, '--chroma': hue ? 0.13 : 0.02 } as CSSProperties}>
      <Icon aria-hidden />
    </span>
  );
}
