import { messageResources } from '@contract/endpoints/messages';
import { ticketResources } from '@contract/endpoints/tickets';
import { server, startStore } from '@testing/console';
import { inDays } from '@testing/requests';
import { testSlices } from '@testing/slices';
import { operationApi } from '../operationApi';
import { resourceApi } from '../resourceApi';

let request: any;
beforeAll(async () => {
  const { admin } = server;
  const asset = await admin.post('/assets/assets/', { hostname: 'db-01', ip: '192.0.2.1', platform: 'Linux' });
  const account = await admin.post('/assets/system-users/', {
    name: 'deploy',
    username: 'deploy',
    login_mode: 'manual',
  });
  const attrs = { host: '192.0.2.9', port: 3306, database: 'orders' };
  await admin.post('/applications/applications/?type=mysql', { name: 'db-app', category: 'db', type: 'mysql', attrs });
  const period = { apply_date_start: inDays(0), apply_date_expired: inDays(1) };
  const meta = { apply_assets: [asset.id], apply_system_users: [account.id], apply_actions: ['connect'], ...period };
  request = { title: 'Need db-01', type: 'apply_asset', org_id: asset.org_id, meta };
});

testSlices(
  { ...ticketResources, ...messageResources },
  {
    own: [
      'tickets',
      'ticketFlows',
      'requestableAssets',
      'siteMessages',
      'assetSuggestions',
      'systemUserSuggestions',
      'applicationSuggestions',
      'approverSuggestions',
    ],
  },
);

test('watched tickets, permissions and messages follow a request from opening to approval', async () => {
  const { send, watch } = await startStore();
  const tickets = await watch('tickets');
  const grants = await watch('assetPermissions');
  const { id } = await send(operationApi('openTicket'), { parameters: { type: 'apply_asset' }, body: request });
  expect(await tickets()).toEqual([expect.objectContaining({ id, status: 'open' })]);
  const messages = await watch('siteMessages', { has_read: 'false' });
  await send(operationApi('markMessagesRead'), { body: { ids: [(await messages())[0].id] } });
  expect(await messages()).toEqual([]);
  await send(operationApi('approveTicket'), { parameters: { id: String(id) }, body: {} });
  expect(await tickets()).toEqual([expect.objectContaining({ id, status: 'closed' })]);
  expect(await grants()).toEqual([expect.objectContaining({ id })]);
});

test('watched flows follow the copy that saving a global one makes', async () => {
  const { send, watch } = await startStore();
  const flows = await watch('ticketFlows', { type: 'apply_asset' });
  const body = { type: 'apply_asset', approval_level: 1, rules: [{ strategy: 'super_admin', assignees: [] }] };
  const { id } = await send(operationApi('saveTicketFlow'), { parameters: { id: (await flows())[0].id }, body });
  expect(await flows()).toEqual([expect.objectContaining({ id })]);
});

test.each([
  ['assetSuggestions', 'db', { hostname: 'db-01' }],
  ['systemUserSuggestions', 'dep', { name: 'deploy' }],
  ['applicationSuggestions', 'db', { name: 'db-app' }],
] as const)('%s reads a bare array as one page', async (resource, search, row) => {
  const { send } = await startStore();
  expect(await send(resourceApi(resource).list, { parameters: { search, limit: 10 } })).toMatchObject({
    next: null,
    results: [row],
  });
});
