import { poseAsCore } from '@testing/access';
import { server } from '@testing/console';
import { addPerson } from '@testing/people';
import { DAY, inDays } from '@testing/requests';
import { openConsole } from '@testing/screens';
import { newAsset, newSystemUser } from '@testing/server';
import {
  all,
  click,
  confirm,
  enter,
  field,
  fill,
  find,
  heading,
  palette,
  pick,
  press,
  row,
  rows,
  save,
  see,
  textOn,
} from '@testing/user';

const { admin } = server;
const SCRIPT = '<img src=x onerror=alert(1)>';

let asset;
let account;

const card = (name: string) => find('region', name);
const cardSays = (name: string, text: string) => see(text, () => all('region', name)[0]);
const currentStep = () => document.querySelector<HTMLElement>('[aria-current=step]');

/** One for each level. */
async function setApprovers(...approvers) {
  const [{ id }] = await admin.get('/tickets/flows/?type=apply_asset');
  const rules = approvers.map((approver) => ({ strategy: 'custom_user', assignees: [approver.id] }));
  await admin.put(`/tickets/flows/${id}/`, { type: 'apply_asset', approval_level: rules.length, rules });
}

const ask = ({ api }, title: string) =>
  api.post('/tickets/tickets/open/', {
    title,
    type: 'apply_asset',
    org_id: asset.org_id,
    meta: {
      apply_assets: [asset.id],
      apply_system_users: [account.id],
      apply_actions: ['connect'],
      apply_date_start: inDays(-1),
      apply_date_expired: inDays(2),
    },
  });

beforeAll(async () => {
  asset = await admin.post('/assets/assets/', newAsset('ledger-db'));
  account = await admin.post('/assets/system-users/', newSystemUser('deploy'));
});

test('an admin gives a flow two levels', async () => {
  await addPerson('second-look');
  await openConsole('/tickets/tickets?activeTab=TicketFlow');
  await click('link', 'Asset request', await row('Asset request'));
  await cardSays('Level 1', 'System and organisation admins');
  await press('e');
  await click('radio', 'Two levels');
  await click('radio', 'Organisation admins', await field('strategy1'));
  await click('radio', 'Chosen people', await field('strategy2'));
  await pick('assignees2', 'second-look');
  await save();
  await row('Organisation admins → second-look');
});

test('an applicant follows a request through two levels to access without reloading, and an auditor finds each step', async () => {
  const asker = await addPerson('asker', { name: SCRIPT });
  const owner = await addPerson('owner', { org_roles: ['Admin'] });
  const checker = await addPerson('checker', { org_roles: ['Auditor'] });
  await setApprovers(owner, checker);
  await openConsole('/users/profile', 'asker');
  await palette('Request assets');
  await fill({ title: 'Close the books' });
  await pick('meta.apply_assets', 'ledger');
  await pick('meta.apply_system_users', 'deploy');
  await save();
  await rows('Close the books');
  await click('link', 'Close the books', await row('Close the books'));
  await cardSays('Details', 'Pending');

  const [{ id }] = await asker.api.get('/tickets/tickets/');
  await owner.api.post(`/tickets/comments/?ticket_id=${id}`, { ticket: id, body: `Fine by me ${SCRIPT}` });
  await owner.api.put(`/tickets/tickets/${id}/approve/`);
  await cardSays('Conversation', `Fine by me ${SCRIPT}`);
  await see('Level 2', currentStep);
  await cardSays('Details', 'Pending');
  expect(all('region', 'Granted')).toEqual([]);
  expect(document.querySelector('img[src=x]')).toBeNull();
  await press('ga');
  await heading('My assets');
  await see('Assets appear here once');
  await checker.api.put(`/tickets/tickets/${id}/approve/`);
  await rows('ledger-db');

  await openConsole('/audits/operate-log?search=Close+the+books', 'checker');
  await row('Asset permission');
  for (const [who, step] of [
    [SCRIPT, 'Waiting at level 1'],
    ['owner', 'Waiting at level 2'],
    ['checker', 'Approved at level 2'],
  ]) {
    const entry = all('row').find((each) => textOn(each).includes(who) && textOn(each).includes('Progress'));
    await click('button', 'Progress', entry);
    await find('dialog');
    expect(all('cell').at(-1)).toHaveTextContent(step);
    await press('{Escape}');
  }
  expect(all('row').filter((each) => textOn(each).includes('Asset permission'))).toHaveLength(1);
  expect(document.querySelector('img[src=x]')).toBeNull();
});

test('an approver clears the queue by keyboard, and the applicant asks again and withdraws', async () => {
  const hasty = await addPerson('hasty');
  await setApprovers(await addPerson('approver', { org_roles: ['Admin'] }));
  const tickets = [];
  for (const title of ['Oldest', 'Middle', 'Newest']) tickets.push(await ask(hasty, title));
  const states = async () => (await hasty.api.get('/tickets/tickets/?order=date_created')).map(({ state }) => state);

  await openConsole('/users/profile', 'approver');
  await find('button', 'Tickets: 3 waiting for you');
  await press('gq');
  await cardSays('Oldest', 'ledger-db');
  await press('a');
  await confirm('Approve “Oldest”');
  expect(await states()).toEqual(['approved', 'open', 'open']);
  await card('Middle');
  await press('j');
  await cardSays('Newest', 'ledger-db');
  await press('c');
  await enter(document.activeElement as HTMLElement, 'Ask again next week');
  await press('{Escape}x');
  await confirm('Reject “Newest”');
  await card('Middle');
  await hasty.api.put(`/tickets/tickets/${tickets[1].id}/close/`);
  await see('Nothing is waiting for you');
  expect(await states()).toEqual(['approved', 'closed', 'rejected']);

  await openConsole('/users/profile', 'hasty');
  await palette('Newest');
  await cardSays('Conversation', 'Ask again next week');
  await click('button', 'Request again');
  await see('ledger-db', await field('meta.apply_assets'));
  await save();
  await rows('Newest', 'Newest', 'Middle', 'Oldest');
  const [{ meta }] = await hasty.api.get('/tickets/tickets/?status=open&type=apply_asset');
  expect(meta).toMatchObject({ apply_assets: [asset.id], apply_actions: ['connect'] });
  expect(Date.parse(meta.apply_date_expired) - Date.now()).toBeGreaterThan(2.9 * DAY);
  await click('link', 'Newest', await row('Pending'));
  await click('button', 'Withdraw');
  await confirm('Withdraw “Newest”');
  await cardSays('Details', 'Withdrawn');
});

test.each(['embedded', 'core'])('the list behind the badge holds only what waits (%s)', async (kind) => {
  const asker = await addPerson(`asker-${kind}`);
  const first = await addPerson(`first-${kind}`);
  await setApprovers(first, await addPerson(`second-${kind}`));
  await first.api.put(`/tickets/tickets/${(await ask(asker, 'Passed on')).id}/approve/`);
  await setApprovers(first);
  await ask(asker, 'Waiting');
  if (kind === 'core') poseAsCore();
  await openConsole('/users/profile', first.username);
  await click('button', 'Tickets: 1 waiting for you');
  expect(await find('tab', 'Waiting for me (1)')).toHaveAttribute('aria-selected', 'true');
  await rows('Waiting');
  await click('link', 'Waiting', await row('Waiting'));
  await enter(await find('textbox', 'Write a comment'), 'Fine by me');
  await click('button', 'Approve');
  await confirm('Approve “Waiting”');
  await cardSays('Granted', 'ledger-db');
  await cardSays('Conversation', 'Fine by me');
  await find('button', 'Tickets');
  history.back();
  await see('Nothing is waiting for you');
});

test('an application request offers only applications of its type, and shows what was granted', async () => {
  const attrs = { host: '192.0.2.9', port: 3306, database: 'orders' };
  await admin.post('/applications/applications/?type=mysql', { name: 'Orders', category: 'db', type: 'mysql', attrs });
  await admin.post('/assets/system-users/', newSystemUser('report', { protocol: 'mysql' }));
  const analyst = await addPerson('analyst');
  await openConsole('/tickets/tickets/request-application-perm/create', 'analyst');
  await fill({ title: 'Figures' });
  await click('radio', 'MySQL');
  await pick('meta.apply_applications', 'Ord');
  await click('radio', 'Oracle');
  expect(await field('meta.apply_applications')).not.toHaveTextContent('Orders');
  await click('radio', 'MySQL');
  await pick('meta.apply_applications', 'Ord');
  await pick('meta.apply_system_users', 'rep');
  await save();
  await click('link', 'Figures', await row('Figures'));
  await cardSays('Requested', 'Database / MySQL');
  const [{ id }] = await analyst.api.get('/tickets/tickets/');
  await admin.put(`/tickets/tickets/${id}/approve/`);
  await cardSays('Granted', 'Orders');
  expect(await find('button', 'Withdraw')).toHaveAccessibleDescription('This ticket is closed.');
});
