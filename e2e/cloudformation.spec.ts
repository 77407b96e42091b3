import { expect, test } from './designer.ts';

const GROUPS = `AWSTemplateFormatVersion: '2010-09-09'
Resources:
  Vpc:
    Type: AWS::EC2::VPC
    Properties:
      CidrBlock: 10.0.0.0/16
  Web:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: Web servers
      VpcId: !Ref Vpc
      SecurityGroupIngress:
        - IpProtocol: tcp
          FromPort: 8080
          ToPort: 8080
          SourceSecurityGroupId: !Ref Database
  Database:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: Database servers
      VpcId: !Ref Vpc
      SecurityGroupIngress:
        - IpProtocol: tcp
          FromPort: 5432
          ToPort: 5432
          SourceSecurityGroupId: !Ref Web
  Logs:
    Type: AWS::S3::Bucket
`;

const ON_HEAT = `HeatTemplateFormatVersion: '2012-12-12'
Resources:
  # The private side.
  Net:
    Type: OS::Neutron::Net
  Port:
    Type: OS::Neutron::Port
    Properties:
      network: { Ref: Net }
`;

test('an AWS template fetches only a few services, and its cycle is fixed in its own spelling', async ({
  designer,
  page,
}) => {
  const services = new Set<string>();
  page
    .context()
    .on('request', (request) => services.add(request.url().match(/assets\/aws\/aws-([a-z0-9]+)/)?.[1] ?? ''));
  await designer.paste(GROUPS);
  await expect(designer.button('Runs on AWS')).toBeVisible();
  await expect(page.locator('[data-rule="dependency-cycle"]')).toBeVisible();
  await designer
    .button(/^Fix: /)
    .first()
    .click();
  await designer.button('Apply fix').click();
  await expect(designer.problems).toContainText('No problems found');
  expect(await designer.text()).toMatch(/Type: AWS::EC2::SecurityGroupIngress\n[\s\S]*GroupId: !(Ref|GetAtt) /);
  expect(services).toContain('ec2');
  expect(services.size).toBeLessThan(12);

  await page.keyboard.press('ControlOrMeta+K');
  await designer.dialog.getByRole('combobox').fill('Export:');
  await expect(designer.dialog.getByRole('option', { name: /Diagram/ })).toBeVisible();
  await expect(designer.dialog.getByRole('option', { name: /Horizon/ })).toHaveCount(0);
  await designer.dialog.getByRole('combobox').fill('New file');
  await page.keyboard.press('Enter');
  await designer.dialog.getByRole('textbox', { name: 'Path' }).fill('part.yaml');
  await page.keyboard.press('Enter');
  await expect(designer.line('Resources:')).toBeVisible();
  expect(await designer.text()).toMatch(/^AWSTemplateFormatVersion/);
});

test('a CloudFormation template for Heat converts to HOT with its comments and edges', async ({ designer, page }) => {
  await designer.paste(ON_HEAT);
  await designer.button('Runs on Heat').click();
  await page.getByRole('menuitem', { name: 'Convert to HOT…' }).click();
  await designer.dialog.getByRole('button', { name: 'Convert' }).click();
  await expect(designer.button('Runs on Heat')).toHaveCount(0);
  await expect(designer.edge('Port', 'Net')).toBeAttached();
  const text = await designer.text();
  expect(text).toContain('  # The private side.\n  Net:\n    type: OS::Neutron::Net\n');
  expect(text).toContain('network: { get_resource: Net }');
});
