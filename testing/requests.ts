import { type Caller, createTestServer, newAsset, newSystemUser, newUser } from './server';

export const DAY = 24 * 60 * 60 * 1000;
export const inDays = (days: number) => new Date(Date.now() + days * DAY).toISOString();

/** A server with a host to ask for, an applicant, two organisation admins and an auditor. */
export async function createApprovalServer() {
  const server = await createTestServer();
  const { admin } = server;
  const person = async (username: string, extra = {}) => {
    const { id } = await admin.post('/users/users/', newUser(username, extra));
    return { id, ...(await server.signIn(username)) };
  };
  const asset = await admin.post('/assets/assets/', newAsset('db-01'));
  const account = await admin.post('/assets/system-users/', newSystemUser('deploy'));
  const request = (meta = {}, head = {}) => ({
    title: 'Need db-01',
    type: 'apply_asset',
    org_id: asset.org_id,
    ...head,
    meta: {
      apply_assets: [asset.id],
      apply_system_users: [account.id],
      apply_actions: ['connect'],
      apply_date_start: inDays(-1),
      apply_date_expired: inDays(7),
      ...meta,
    },
  });
  return {
    server,
    admin,
    asset,
    account,
    person,
    request,
    applicant: await person('applicant'),
    first: await person('first', { org_roles: ['Admin'] }),
    second: await person('second', { org_roles: ['Admin'] }),
    auditor: await person('auditor', { org_roles: ['Auditor'] }),
    ask: (caller: Caller, meta = {}, head = {}) => caller.post('/tickets/tickets/open/', request(meta, head)),
    async setFlow(...rules: object[]) {
      const [{ id }] = await admin.get('/tickets/flows/?type=apply_asset');
      const body = { type: 'apply_asset', approval_level: rules.length, rules };
      return admin.put(`/tickets/flows/${id}/`, body);
    },
  };
}

export type ApprovalServer = Awaited<ReturnType<typeof createApprovalServer>>;
