import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import type * as Sdk from '@aws-sdk/client-ec2';
import { causeOf, confinedLookup } from './dialling';

const PAGE_SIZE = 1000;

/** For one call, its retries included. */
const TIMEOUT = 30_000;

export interface Ec2Account {
  keyId: string;
  secret: string;
  isChina: boolean;
  /** In place of the public address. `{region}` in it stands for the region. */
  endpoint: string;
  /** The one that is asked for the list of regions. It may be empty. */
  region: string;
}

export interface Ec2Access {
  account: Ec2Account;
  allowed: readonly string[];
  signal: AbortSignal;
  timeout?: number;
}

export interface CloudInstance {
  id: string;
  name: string;
  /** The primary one comes first. */
  privateAddresses: string[];
  publicAddress: string | null;
  isWindows: boolean;
}

/** A failure of the provider, or of the way to it. */
export class CloudError extends Error {}

export function endpointOf({ endpoint, isChina }: Ec2Account, region: string): string {
  return (endpoint || `https://ec2.{region}.amazonaws.com${isChina ? '.cn' : ''}`).replaceAll('{region}', region);
}

/** As in `ec2.us-gov-west-1.amazonaws.com`. Such an address refuses what is signed for another region. */
export function regionInEndpoint({ endpoint }: Ec2Account): string | undefined {
  if (endpoint.includes('{region}')) return undefined;
  return /[./]((?:[a-z]{2}|eusc)(?:-[a-z]+){1,2}-\d+)(?=[./]|$)/.exec(endpoint.toLowerCase())?.[1];
}

function describeError(error: unknown): string {
  const { name, $fault } = Object(error) as { name?: string; $fault?: string };
  // The SDK follows some messages with advice for programmers.
  const [cause = ''] = causeOf(error).split('\n');
  return $fault ? `${name}: ${cause}` : cause;
}

/** Everything that the SDK would otherwise look up on this machine, or ask a metadata service for, is given. */
async function call<Answer>(
  { account, allowed, signal, timeout = TIMEOUT }: Ec2Access,
  region: string,
  send: (client: Sdk.EC2Client, sdk: typeof Sdk, options: { abortSignal: AbortSignal }) => Promise<Answer>,
): Promise<Answer> {
  const sdk = await import('@aws-sdk/client-ec2');
  const endpoint = endpointOf(account, region);
  const deadline = AbortSignal.timeout(timeout);
  let client: Sdk.EC2Client | undefined;
  try {
    const lookup = confinedLookup(new URL(endpoint).hostname, allowed);
    client = new sdk.EC2Client({
      region,
      endpoint,
      useFipsEndpoint: false,
      useDualstackEndpoint: false,
      defaultsMode: 'standard',
      retryMode: 'standard',
      maxAttempts: 3,
      credentials: { accessKeyId: account.keyId, secretAccessKey: account.secret },
      requestHandler: { httpAgent: new HttpAgent({ lookup }), httpsAgent: new HttpsAgent({ lookup }) },
    });
    return await send(client, sdk, { abortSignal: AbortSignal.any([signal, deadline]) });
  } catch (error) {
    throw new CloudError(deadline.aborted ? `${endpoint} did not answer in time` : describeError(error));
  } finally {
    client?.destroy();
  }
}

/** The SDK reads any XML as an answer with nothing in it, and "nothing" would release every host. */
function listed<Item>(items: Item[] | undefined): Item[] {
  if (!items) throw new CloudError('The answer is not an EC2 listing');
  return items;
}

export async function listRegions(access: Ec2Access): Promise<string[]> {
  const { account } = access;
  const home = account.region || regionInEndpoint(account) || (account.isChina ? 'cn-north-1' : 'us-east-1');
  const { Regions } = await call(access, home, (client, sdk, options) =>
    client.send(new sdk.DescribeRegionsCommand(), options),
  );
  return listed(Regions)
    .flatMap(({ RegionName }) => RegionName ?? [])
    .sort();
}

function toInstance(instance: Sdk.Instance): CloudInstance[] {
  const { InstanceId: id, State, Tags = [], NetworkInterfaces = [] } = instance;
  if (!id) throw new CloudError('The answer holds an instance without an id');
  // A terminated instance stays in the listing for about an hour.
  if (State?.Name === 'terminated' || State?.Name === 'shutting-down') return [];
  const addresses = [
    instance.PrivateIpAddress,
    ...NetworkInterfaces.flatMap(({ PrivateIpAddresses = [] }) =>
      PrivateIpAddresses.map((each) => each.PrivateIpAddress),
    ),
    instance.Ipv6Address,
  ];
  return [
    {
      id,
      name: Tags.find(({ Key }) => Key === 'Name')?.Value ?? '',
      privateAddresses: addresses.flatMap((address) => address || []),
      publicAddress: instance.PublicIpAddress || null,
      isWindows: /windows/i.test(instance.Platform ?? ''),
    },
  ];
}

/** One page at a time. The listing is whole only if this ends without throwing. */
export async function* listInstances(access: Ec2Access, region: string): AsyncGenerator<CloudInstance[]> {
  const tokens = new Set<string>();
  let token: string | undefined;
  do {
    const input = { MaxResults: PAGE_SIZE, NextToken: token };
    const page = await call(access, region, (client, sdk, options) =>
      client.send(new sdk.DescribeInstancesCommand(input), options),
    );
    yield listed(page.Reservations).flatMap(({ Instances }) => listed(Instances).flatMap(toInstance));
    token = page.NextToken;
    if (token && tokens.has(token)) throw new CloudError('The listing goes round in a circle');
    if (token) tokens.add(token);
  } while (token);
}
