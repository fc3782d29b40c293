export interface Site {
  name: string;
  /** Starts each hostname and username. */
  code: string;
  /** The first three parts of a block that RFC 5737 reserves for documentation. */
  network: string;
  /** How many times the basic set of hosts it has. */
  scale: number;
}

export const SITES: readonly Site[] = [
  { name: 'Sample Retail', code: 'shop', network: '192.0.2', scale: 4 },
  { name: 'Sample Payments', code: 'pay', network: '198.51.100', scale: 2 },
  { name: '示例研发中心', code: 'lab', network: '203.0.113', scale: 2 },
];
