import type { PropertySchema } from '../template/catalog-types.ts';

/** A type that a property can refer to: by its id, or by `attribute` where an id would be wrong. */
export type ReferenceTarget = { type: string; attribute?: string };

/** Reads `Neutron::Net Heat::ScalingPolicy.signal_url`. The vendor is OS unless it is written. */
function targets(list: string): ReferenceTarget[] {
  return list.split(' ').map((entry) => {
    const [name = '', attribute] = entry.split('.');
    return { type: name.startsWith('AWS::') ? name : `OS::${name}`, ...(attribute && { attribute }) };
  });
}

const NETWORKS = 'Neutron::Net Neutron::ProviderNet';
const GROUPS = 'Neutron::SecurityGroup';
const SCRIPTS = 'Heat::SoftwareConfig Heat::CloudConfig Heat::MultipartMime';
const CONTAINERS = 'Barbican::CertificateContainer Barbican::GenericContainer Barbican::RSAContainer';
const SCALING_GROUPS = 'Heat::AutoScalingGroup AWS::AutoScaling::AutoScalingGroup';

/** What makes the thing that each of Heat's look-up constraints looks for. */
const BY_CONSTRAINT = new Map(
  Object.entries({
    'barbican.container': CONTAINERS,
    'barbican.secret': 'Barbican::Secret',
    'blazar.reservation': 'Blazar::Lease',
    'cinder.qos_specs': 'Cinder::QoSSpecs',
    'cinder.volume': 'Cinder::Volume AWS::EC2::Volume',
    'cinder.vtype': 'Cinder::VolumeType',
    'designate.zone': 'Designate::Zone',
    'glance.image': 'Glance::WebImage Glance::Image',
    'keystone.domain': 'Keystone::Domain',
    'keystone.group': 'Keystone::Group',
    'keystone.project': 'Keystone::Project',
    'keystone.region': 'Keystone::Region',
    'keystone.role': 'Keystone::Role',
    'keystone.service': 'Keystone::Service',
    'keystone.user': 'Keystone::User',
    'magnum.baymodel': 'Magnum::BayModel',
    'magnum.cluster_template': 'Magnum::ClusterTemplate',
    'manila.share_network': 'Manila::ShareNetwork',
    'manila.share_type': 'Manila::ShareType',
    'mistral.workflow': 'Mistral::Workflow',
    'monasca.notification': 'Monasca::Notification',
    'neutron.address_scope': 'Neutron::AddressScope',
    'neutron.flow_classifier': 'Neutron::FlowClassifier',
    'neutron.lbaas.listener': 'Neutron::LBaaS::Listener',
    'neutron.lbaas.loadbalancer': 'Neutron::LBaaS::LoadBalancer',
    'neutron.lbaas.pool': 'Neutron::LBaaS::Pool',
    'neutron.network': NETWORKS,
    'neutron.port': 'Neutron::Port',
    'neutron.port_pair': 'Neutron::PortPair',
    'neutron.port_pair_group': 'Neutron::PortPairGroup',
    'neutron.qos_policy': 'Neutron::QoSPolicy',
    'neutron.router': 'Neutron::Router',
    'neutron.security_group': GROUPS,
    'neutron.segment': 'Neutron::Segment',
    'neutron.subnet': 'Neutron::Subnet AWS::EC2::Subnet',
    'neutron.subnetpool': 'Neutron::SubnetPool',
    'neutron.taas.tap_flow': 'Neutron::TaaS::TapFlow',
    'neutron.taas.tap_service': 'Neutron::TaaS::TapService',
    'nova.flavor': 'Nova::Flavor',
    'nova.keypair': 'Nova::KeyPair',
    'nova.network': NETWORKS,
    'nova.server': 'Nova::Server AWS::EC2::Instance',
    'octavia.availabilityzoneprofile': 'Octavia::AvailabilityZoneProfile',
    'octavia.flavor': 'Octavia::Flavor',
    'octavia.flavorprofile': 'Octavia::FlavorProfile',
    'octavia.l7policy': 'Octavia::L7Policy',
    'octavia.listener': 'Octavia::Listener',
    'octavia.loadbalancer': 'Octavia::LoadBalancer',
    'octavia.pool': 'Octavia::Pool',
    'sahara.cluster': 'Sahara::Cluster',
    'sahara.cluster_template': 'Sahara::ClusterTemplate',
    'sahara.data_source': 'Sahara::DataSource',
    'sahara.job_binary': 'Sahara::JobBinary',
    'senlin.cluster': 'Senlin::Cluster',
    'senlin.policy': 'Senlin::Policy',
    'senlin.profile': 'Senlin::Profile',
    'zaqar.queue': 'Zaqar::Queue',
  }).map(([name, list]) => [name, targets(list)]),
);

/** Properties that Heat leaves unconstrained. Each pattern is matched against the end of `Type key.key`. */
const BY_PROPERTY = Object.entries({
  ' (security_groups|networks.port_extra_properties.security_groups)': GROUPS,
  'Server networks.subnet': 'Neutron::Subnet',
  'Server networks.floating_ip': 'Neutron::FloatingIP',
  'Server user_data': SCRIPTS,
  'Server scheduler_hints.group': 'Nova::ServerGroup',
  'VolumeAttachment instance_uuid': 'Nova::Server',
  'Heat::WaitCondition handle': 'Heat::WaitConditionHandle Heat::UpdateWaitConditionHandle',
  'SwiftSignal handle': 'Heat::SwiftSignalHandle',
  'WaitCondition Handle': 'AWS::CloudFormation::WaitConditionHandle',
  'SoftwareDeployment(Group|s)? config': 'Heat::SoftwareConfig Heat::SoftwareComponent',
  'StructuredDeployment(Group|s)? config': 'Heat::StructuredConfig',
  'Deployment server': 'Nova::Server Heat::DeployedServer',
  'MultipartMime parts.config': SCRIPTS,
  ' (auto_scaling_group_id|autoscaling_group_id|AutoScalingGroupName)': SCALING_GROUPS,
  'Aodh::\\w+ (alarm|ok|insufficient_data)_actions': 'Heat::ScalingPolicy.signal_url Mistral::Workflow.alarm_url',
  'Alarm (Alarm|OK|InsufficientData)Actions': 'AWS::AutoScaling::ScalingPolicy',
  'GnocchiResourcesAlarm resource_id': 'Nova::Server',
  'LBMemberHealthAlarm pool': 'Octavia::Pool',
  'PoolMember address': 'Nova::Server.first_address',
  'RecordSet records': 'Neutron::FloatingIP.floating_ip_address Octavia::LoadBalancer.vip_address',
  'Neutron::FloatingIP(Association)? port_id': 'Neutron::Port Octavia::LoadBalancer.vip_port_id',
  '(FloatingIPAssociation floatingip_id|PortForward floating_ip)': 'Neutron::FloatingIP',
  'Router external_gateway_info.network': NETWORKS,
  ' firewall_policy_id': 'Neutron::FirewallPolicy',
  ' firewall_rules': 'Neutron::FirewallRule',
  ' ikepolicy_id': 'Neutron::IKEPolicy',
  ' ipsecpolicy_id': 'Neutron::IPsecPolicy',
  ' vpnservice_id': 'Neutron::VPNService',
  ' l2_gateway_id': 'Neutron::L2Gateway',
  ' metering_label_id': 'Neutron::MeteringLabel',
  'RBACPolicy object_id': `${NETWORKS} Neutron::QoSPolicy`,
  'RBACPolicy target_tenant': 'Keystone::Project',
  'Neutron::(PoolMember|LoadBalancer) pool_id': 'Neutron::Pool',
  'Neutron::Pool monitors': 'Neutron::HealthMonitor',
  'LBaaS::L7Rule l7policy': 'Neutron::LBaaS::L7Policy',
  'Listener (default_tls_container_ref|sni_container_refs)': 'Barbican::CertificateContainer',
  'ShareNetwork security_services': 'Manila::SecurityService',
  'SignedQueueURL queue': 'Zaqar::Queue',
  'Trove::Instance replica_of': 'Trove::Instance',
  'Stack context.credential_secret_id': 'Barbican::Secret',
  '[ .](admin_pass|password|psk|MasterUserPassword)': 'Heat::RandomString.value',
  ' LaunchConfigurationName': 'AWS::AutoScaling::LaunchConfiguration',
  ' LoadBalancerNames': 'AWS::ElasticLoadBalancing::LoadBalancer',
  ' (SubnetId|VPCZoneIdentifier|Subnets)': 'AWS::EC2::Subnet',
  ' (SecurityGroups|SecurityGroupIds|GroupSet|\\w+.SourceSecurityGroupId)': 'AWS::EC2::SecurityGroup',
  ' (NetworkInterfaceId|NetworkInterfaces)': 'AWS::EC2::NetworkInterface',
  ' VpcId': 'AWS::EC2::VPC',
  ' RouteTableId': 'AWS::EC2::RouteTable',
  ' InternetGatewayId': 'AWS::EC2::InternetGateway',
  'EIPAssociation AllocationId': 'AWS::EC2::EIP.AllocationId',
  'LoadBalancer Instances': 'AWS::EC2::Instance',
  'AccessKey UserName': 'AWS::IAM::User',
}).map(([pattern, list]) => [new RegExp(`${pattern}$`), targets(list)] as const);

/**
 * The types that a property can refer to, likeliest first. `path` holds keys only, with list levels skipped;
 * `schema` may be that of a list or of its items.
 */
export function referenceTargets(
  typeName: string,
  path: readonly string[],
  schema: PropertySchema,
): readonly ReferenceTarget[] {
  const stated = schema.refersTo ?? schema.item?.refersTo;
  if (stated) return stated;
  const subject = `${typeName} ${path.join('.')}`;
  const listed = BY_PROPERTY.find(([pattern]) => pattern.test(subject));
  if (listed) return listed[1];
  return [...schema.constraints, ...(schema.item?.constraints ?? [])].flatMap((constraint) =>
    constraint.kind === 'custom' ? (BY_CONSTRAINT.get(constraint.name) ?? []) : [],
  );
}
