import { randomPassword } from '../domains/identity/passwords';
import { secretsIn } from '../domains/secrets/claims';
import { ensureAccount, storeSecret } from '../domains/secrets/store';
import { Context } from '../engine/requests/context';
import { DAY } from '../engine/fields/common';
import { Secret } from '../storage/vault';

const GONE = [
  { name: 'old-ftp-01', address: '203.0.113.41', username: 'root' },
  { name: 'old-ftp-01', address: '203.0.113.41', username: 'transfer' },
  { name: 'old-wiki-01', address: '203.0.113.42', username: 'root' },
];

/** What deleted hosts leave behind, after a plan had changed their passwords twice. */
export function addRetiredAccounts(context: Context): void {
  const { services, request, organisationId: org_id } = context;
  for (const { username, ...place } of GONE) {
    const machine = { ...place, org_id, port: 22, domain: '', protocol: 'ssh' } as const;
    for (const [daysAgo, origin] of [
      [120, 'shared'],
      [75, 'plan'],
      [45, 'plan'],
    ] as const) {
      const then = new Context(services, { ...request, time: request.time - daysAgo * DAY }, context);
      for (const secret of secretsIn({ password: Secret.of(randomPassword()) }))
        storeSecret(then, ensureAccount(then, { machine, username }), secret, origin);
    }
  }
}
