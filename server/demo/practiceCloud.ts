import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { CloudInstance } from '../adapters/ec2';
import { type Html, html as xml } from '../pages/html';

export type Fleet = Record<string, (CloudInstance & { state?: string })[]>;

function describeInstance({
  id,
  name,
  privateAddresses,
  publicAddress,
  isWindows,
  state = 'running',
}: Fleet[string][number]): Html {
  const addresses = privateAddresses.map(
    (address) => xml`<item><privateIpAddress>${address}</privateIpAddress></item>`,
  );
  return xml`<item><instancesSet><item>
    <instanceId>${id}</instanceId>
    <instanceState><name>${state}</name></instanceState>
    ${privateAddresses[0] && xml`<privateIpAddress>${privateAddresses[0]}</privateIpAddress>`}
    ${publicAddress !== null && xml`<ipAddress>${publicAddress}</ipAddress>`}
    ${isWindows && xml`<platform>windows</platform>`}
    <tagSet>${name && xml`<item><key>Name</key><value>${name}</value></item>`}</tagSet>
    <networkInterfaceSet><item><privateIpAddressesSet>${addresses}</privateIpAddressesSet></item></networkInterfaceSet>
  </item></instancesSet></item>`;
}

/** A signed request names its region in the signature's scope. */
export const regionOf = ({ headers }: IncomingMessage): string => headers.authorization?.split('/')[2] ?? '';

/** What EC2 would answer to the two calls that a sync makes. */
export function answerEc2(fleet: Fleet, region: string, body: string, pageSize = 1000): string {
  const call = new URLSearchParams(body);
  if (call.get('Action') === 'DescribeRegions') {
    const regions = Object.keys(fleet).map((name) => xml`<item><regionName>${name}</regionName></item>`);
    return xml`<DescribeRegionsResponse><regionInfo>${regions}</regionInfo></DescribeRegionsResponse>`.markup;
  }
  const instances = Object.hasOwn(fleet, region) ? (fleet[region] ?? []) : [];
  const start = Number(call.get('NextToken'));
  const end = start + pageSize;
  return xml`<DescribeInstancesResponse>
    <reservationSet>${instances.slice(start, end).map(describeInstance)}</reservationSet>
    ${end < instances.length && xml`<nextToken>${end}</nextToken>`}
  </DescribeInstancesResponse>`.markup;
}

/** Plays EC2 on loopback until the signal aborts. It takes any credentials. Resolves with its address. */
export async function servePracticeCloud(fleet: Fleet, signal: AbortSignal): Promise<string> {
  const server = createServer((request, response) => {
    text(request).then(
      (body) => response.setHeader('content-type', 'text/xml').end(answerEc2(fleet, regionOf(request), body)),
      () => response.destroy(),
    );
  });
  await once(server.listen({ host: '127.0.0.1', port: 0, signal }), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
