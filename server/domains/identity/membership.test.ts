import { type ApprovalServer, createApprovalServer } from '@testing/requests';
import { everyDay } from '@testing/week';

const MEMBERSHIPS = '/orgs/org-member-relation/';
const idsOf = (records) => records.map(({ id }) => id);

let world: ApprovalServer;
beforeEach(async () => (world = await createApprovalServer()));
afterEach(() => world.server.close());

test('those who lose their last role in one call leave every list, and one who keeps a role stays', async () => {
  const { admin, applicant, asset, person, setFlow, ask } = world;
  const ann = await person('ann');
  const ben = await person('ben', { org_roles: ['User', 'Auditor'] });
  const cy = await person('cy', { org_roles: ['User', 'Auditor'] });
  const everybody = idsOf([ann, ben, cy]);
  const group = await admin.post('/users/groups/', { name: 'team', users: everybody });
  const grant = await admin.post('/perms/asset-permissions/', { name: 'db', users: everybody, assets: [asset.id] });
  await setFlow({ strategy: 'custom_user', assignees: everybody });
  const ticket = await ask(applicant);
  const rule = {
    name: 'ask',
    user: applicant.id,
    action: 'confirm',
    reviewers: everybody,
    rules: { ip_group: ['*'], time_period: everyDay() },
  };
  const loginRule = await admin.post('/acls/login-acls/', rule);

  const held = await admin.get(`${MEMBERSHIPS}?user_id=${everybody.join()}`);
  const lost = held.filter(({ user, role }) => user !== cy.id || role === 'Auditor');
  await admin.delete(`${MEMBERSHIPS}?ids=${idsOf(lost).join()}`);

  expect((await admin.get(`/users/groups/${group.id}/`)).users).toEqual([cy.id]);
  expect((await admin.get(`/perms/asset-permissions/${grant.id}/`)).users).toEqual([cy.id]);
  expect((await admin.get(`/acls/login-acls/${loginRule.id}/`)).reviewers).toEqual([cy.id]);
  const [flow] = await admin.get('/tickets/flows/?type=apply_asset');
  expect(flow.rules).toMatchObject([{ assignees_read_only: [cy.id] }]);
  expect((await cy.get(`/tickets/tickets/${ticket.id}/`)).process_map).toMatchObject([
    { assignees: [cy.id], assignees_display: ['cy(cy)'] },
  ]);
});

test('the open tickets are read once, however many people leave', async () => {
  const { admin, server, person } = world;
  const readsWhenLeaving = async (...names: string[]) => {
    const leavers = await Promise.all(names.map((name) => person(name)));
    const reads = jest.spyOn(server.services.database, 'lists');
    await admin.post(`/users/users/remove/?ids=${idsOf(leavers).join()}`);
    const count = reads.mock.calls.filter(([{ text }]) => text.includes('from "tickets"')).length;
    reads.mockRestore();
    return count;
  };
  const alone = await readsWhenLeaving('ann');
  expect(alone).toBeGreaterThan(0);
  expect(await readsWhenLeaving('ben', 'cy', 'di')).toBe(alone);
});
