import type { Browser, Page } from '@playwright/test';
import { type Api, connect, CORE_URL } from './support/gatehouse';
import {
  actAsCore,
  confirm,
  expect,
  field,
  heading,
  input,
  newAsset,
  newUser,
  open,
  palette,
  pick,
  rowNames,
  settled,
  signIn,
  test,
  watchProblems,
} from './support/test';

const SCRIPT = '<img src=x onerror=alert(1)>';

const bell = (page: Page) => page.getByRole('banner').getByRole('button', { name: /^Messages/ });
const ticketLink = (page: Page) => page.getByRole('banner').getByRole('button', { name: /^Tickets/ });
const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString();

async function addPerson(api: Api, url: string, username: string, extra = {}) {
  const { id } = await api.post('/users/users/', newUser(username, extra));
  const own = await connect(url, username);
  await own.patch('/users/profile/', { is_first_login: false });
  return { id, api: own };
}

async function pageOf(browser: Browser, baseURL: string, username: string) {
  const page = await (await browser.newContext({ baseURL, locale: 'en-US' })).newPage();
  await signIn(page, '/ui/', username);
  await settled(page);
  return page;
}

/** One for each level. */
async function setApprovers(api: Api, ...approvers: { id: string }[]) {
  const [{ id }] = await api.get('/tickets/flows/?type=apply_asset');
  const rules = approvers.map((approver) => ({ strategy: 'custom_user', assignees: [approver.id] }));
  await api.put(`/tickets/flows/${id}/`, { type: 'apply_asset', approval_level: rules.length, rules });
}

async function addHost(api: Api) {
  const asset = await api.post('/assets/assets/', newAsset('ledger-db'));
  const account = await api.post('/assets/system-users/', { name: 'deploy', username: 'deploy', login_mode: 'manual' });
  const period = { apply_date_start: inDays(-1), apply_date_expired: inDays(2) };
  const meta = { apply_assets: [asset.id], apply_system_users: [account.id], apply_actions: ['connect'], ...period };
  return (applicant: Api, title: string) =>
    applicant
      .within(asset.org_id)
      .post('/tickets/tickets/open/?type=apply_asset', { title, type: 'apply_asset', org_id: asset.org_id, meta });
}

test('three people take a two-level request from asking to access, and the auditor finds each step @embedded', async ({
  admin,
  api,
  browser,
  server: { url },
}) => {
  test.slow();
  await addHost(api);
  await addPerson(api, url, 'asker', { name: SCRIPT });
  await addPerson(api, url, 'owner', { org_roles: ['Admin'] });
  await addPerson(api, url, 'checker', { org_roles: ['Auditor'] });

  await open(admin, '/tickets/tickets?activeTab=TicketFlow');
  await admin.getByRole('link', { name: 'Asset request' }).click();
  await expect(card(admin, 'Level 1')).toContainText('System and organisation admins');
  await admin.keyboard.press('e');
  await admin.getByRole('radio', { name: 'Two levels' }).check();
  await field(admin, 'strategy1').getByRole('radio', { name: 'Organisation admins', exact: true }).check();
  await field(admin, 'strategy2').getByRole('radio', { name: 'Chosen people' }).check();
  await pick(admin, 'assignees2', 'checker');
  await admin.keyboard.press('ControlOrMeta+Enter');
  await expect(admin.getByRole('grid')).toContainText('Organisation admins → checker(checker)');
  await admin.goto('about:blank');

  const [asker, owner, checker] = await Promise.all(
    ['asker', 'owner', 'checker'].map((name) => pageOf(browser, url, name)),
  );
  const problems = [asker, owner, checker].map(watchProblems);
  await palette(asker, 'request assets', 'Request assets');
  await input(asker, 'title').fill('Close the books');
  await pick(asker, 'meta.apply_assets', 'ledger');
  await pick(asker, 'meta.apply_system_users', 'deploy');
  await asker.keyboard.press('ControlOrMeta+Enter');
  await expect(rowNames(asker)).toHaveText(['Close the books']);
  await rowNames(asker).getByRole('link').click();

  // Nobody reloads from here on.
  await expect(bell(owner)).toHaveAccessibleName('Messages: 1 unread');
  await expect(ticketLink(owner)).toHaveAccessibleName('Tickets: 1 waiting for you');
  await expect(ticketLink(checker)).toHaveAccessibleName('Tickets');
  await bell(owner).click();
  await owner.getByRole('button', { name: /Waiting for your approval: Close the books/ }).click();
  await expect(owner.getByRole('dialog', { name: /Close the books/ })).toContainText(`${SCRIPT}(asker)`);
  await owner.getByRole('link', { name: 'Open the ticket' }).click();
  await expect(owner).toHaveURL(/request-asset-perm\/[\w-]{36}$/);
  await expect(bell(owner)).toHaveAccessibleName('Messages');
  await owner.getByRole('textbox', { name: 'Write a comment' }).fill(`Fine by me ${SCRIPT}`);
  await owner.getByRole('button', { name: 'Approve', exact: true }).click();
  await expect(ticketLink(owner)).toHaveAccessibleName('Tickets');
  await expect(card(asker, 'Conversation')).toContainText(`Fine by me ${SCRIPT}`);
  await expect(card(asker, 'Progress').locator('[aria-current]')).toContainText('Level 2');
  await expect(card(asker, 'Details')).toContainText('Pending');
  await expect(card(asker, 'Granted')).toHaveCount(0);
  await asker.keyboard.type('ga');
  await expect(heading(asker)).toHaveText('My assets');
  await settled(asker);
  await expect(rowNames(asker)).toHaveCount(0);

  await expect(bell(checker)).toHaveAccessibleName('Messages: 1 unread');
  await ticketLink(checker).click();
  await rowNames(checker).getByRole('link', { name: 'Close the books' }).click();
  await checker.getByRole('button', { name: 'Approve', exact: true }).click();
  await expect(card(checker, 'Granted')).toContainText('ledger-db');
  await expect(rowNames(asker)).toHaveText(['ledger-db']);
  await asker.keyboard.type('gm');
  await expect(asker.getByRole('button', { name: /^Approved: Close the books/ })).toBeFocused();
  await asker.keyboard.press('x');
  await expect(asker.getByRole('dialog')).toContainText('No unread messages');
  await asker.keyboard.press('Escape');
  await expect(bell(asker)).toHaveAccessibleName('Messages');

  await open(checker, '/audits/operate-log?search=Close+the+books');
  const entries = checker.getByRole('row');
  for (const [who, step] of [
    [`${SCRIPT}(asker)`, 'Waiting at level 1'],
    ['owner(owner)', 'Waiting at level 2'],
    ['checker(checker)', 'Approved at level 2'],
  ]) {
    await entries.filter({ hasText: who }).getByRole('button', { name: 'Progress' }).click();
    await expect(checker.getByRole('dialog').getByRole('cell').last()).toHaveText(step);
    await checker.keyboard.press('Escape');
  }
  await expect(entries.filter({ hasText: 'Asset permission' })).toHaveCount(1);
  expect(problems.flat()).toEqual([]);
  for (const page of [asker, owner, checker]) {
    await expect(page.locator('img[src="x"]')).toHaveCount(0);
    await page.context().close();
  }
});

test('an approver clears the queue by keyboard, and the applicant asks again', async ({
  api,
  page,
  server: { url },
}) => {
  const request = await addHost(api);
  const hasty = await addPerson(api, url, 'hasty');
  const approver = await addPerson(api, url, 'approver', { org_roles: ['Admin'] });
  await setApprovers(api, approver);
  const tickets = [];
  for (const title of ['Oldest', 'Middle', 'Newest']) tickets.push(await request(hasty.api, title));
  const states = async () => (await hasty.api.get('/tickets/tickets/?order=date_created')).map(({ state }) => state);

  await signIn(page, '/ui/dashboard', 'approver');
  await settled(page);
  await expect(heading(page)).toHaveText('Dashboard');
  await page.evaluate(() =>
    addEventListener('keydown', () => (document.body.dataset.keys = `${document.body.dataset.keys ?? ''}.`), true),
  );
  await page.keyboard.type('gq');
  await expect(card(page, 'Oldest')).toContainText('ledger-db');
  await page.keyboard.press('a');
  await confirm(page, 'Approve “Oldest”?');
  expect(await states()).toEqual(['approved', 'open', 'open']);
  expect((await page.locator('body').getAttribute('data-keys')).length).toBeLessThanOrEqual(6);

  await expect(card(page, 'Middle')).toBeVisible();
  await page.keyboard.press('j');
  await expect(card(page, 'Newest')).toBeVisible();
  await page.keyboard.type('cAsk again next week');
  await page.keyboard.press('Escape');
  await page.keyboard.press('x');
  await confirm(page, 'Reject “Newest”?');
  await expect(card(page, 'Middle')).toBeVisible();
  await hasty.api.put(`/tickets/tickets/${tickets[1].id}/close/`);
  // A core tells the approver nothing of a withdrawal.
  if (CORE_URL) await page.reload();
  await expect(page.getByText('Nothing is waiting for you')).toBeVisible();
  expect(await states()).toEqual(['approved', 'closed', 'rejected']);

  await page.context().clearCookies();
  await signIn(page, '/ui/', 'hasty');
  await settled(page);
  await palette(page, 'Newest');
  await expect(card(page, 'Conversation')).toContainText('Ask again next week');
  await page.getByRole('button', { name: 'Request again' }).click();
  await expect(field(page, 'meta.apply_assets')).toContainText('ledger-db');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(rowNames(page)).toHaveText(['Newest']);
  const [{ meta }] = await hasty.api.get('/tickets/tickets/?status=open&type=apply_asset');
  expect(meta).toMatchObject({ apply_assets: tickets[2].meta.apply_assets, apply_actions: ['connect'] });
  expect(Date.parse(meta.apply_date_expired) - Date.now()).toBeGreaterThan(2.9 * 86_400_000);
  await rowNames(page).getByRole('link').click();
  await page.getByRole('button', { name: 'Withdraw' }).click();
  await confirm(page, 'Withdraw “Newest”?');
  await expect(card(page, 'Details')).toContainText('Withdrawn');
});

for (const isCore of [false, true]) {
  test(`the list behind the badge holds only what waits, also after a double click${isCore ? ', on a core' : ' @embedded'}`, async ({
    api,
    page,
    server: { url },
  }) => {
    const request = await addHost(api);
    const asker = await addPerson(api, url, `asker-${isCore}`);
    const first = await addPerson(api, url, `first-${isCore}`);
    const second = await addPerson(api, url, `second-${isCore}`);
    const ask = async (title: string, ...approvers: { id: string }[]) => {
      await setApprovers(api, ...approvers);
      return request(asker.api, title);
    };
    await first.api.put(`/tickets/tickets/${(await ask('Passed on', first, second)).id}/approve/`);
    const { id } = await ask('Both levels', first, first);
    if (isCore) await actAsCore(page);
    await signIn(page, '/ui/', `first-${isCore}`);
    await expect(ticketLink(page)).toHaveAccessibleName('Tickets: 1 waiting for you');
    await ticketLink(page).click();
    await expect(page.getByRole('tab', { selected: true })).toHaveAccessibleName('Waiting for me (1)');
    await expect(rowNames(page)).toHaveText(['Both levels']);

    await rowNames(page).getByRole('link').click();
    await page.getByRole('button', { name: 'Approve', exact: true }).dblclick();
    await expect(card(page, 'Progress').locator('[aria-current]')).toContainText('Level 2');
    await settled(page);
    expect(await asker.api.get(`/tickets/tickets/${id}/`)).toMatchObject({ status: 'open' });
    await page.getByRole('button', { name: 'Approve', exact: true }).click();
    await confirm(page, 'Approve “Both levels” at level 2?');
    await expect(ticketLink(page)).toHaveAccessibleName('Tickets');
    await page.goBack();
    await expect(page.getByText('Nothing is waiting for you')).toBeVisible();
  });
}

test('an application request narrows by type, and the badge catches up after the socket was down', async ({
  api,
  page,
  server: { url },
}) => {
  const attrs = { host: '192.0.2.9', port: 3306, database: 'orders' };
  await api.post('/applications/applications/?type=mysql', { name: 'Orders', category: 'db', type: 'mysql', attrs });
  await api.post('/assets/system-users/', {
    name: 'report',
    username: 'report',
    login_mode: 'manual',
    protocol: 'mysql',
  });
  const analyst = await addPerson(api, url, 'analyst');
  let isDown = false;
  const cuts: (() => Promise<void>)[] = [];
  await page.routeWebSocket(/site-msg/, (socket) => {
    if (isDown) return socket.close();
    socket.connectToServer();
    cuts.push(() => socket.close());
  });
  await signIn(page, '/ui/tickets/tickets/request-application-perm/create', 'analyst');
  await input(page, 'title').fill('Figures');
  await page.getByRole('radio', { name: 'MySQL', exact: true }).check();
  await pick(page, 'meta.apply_applications', 'Ord');
  await page.getByRole('radio', { name: 'Oracle' }).check();
  await expect(field(page, 'meta.apply_applications')).not.toContainText('Orders');
  await page.getByRole('radio', { name: 'MySQL', exact: true }).check();
  await pick(page, 'meta.apply_applications', 'Ord');
  await pick(page, 'meta.apply_system_users', 'rep');
  await page.keyboard.press('ControlOrMeta+Enter');
  await rowNames(page).getByRole('link', { name: 'Figures' }).click();
  await expect(card(page, 'Requested')).toContainText('Database / MySQL');

  isDown = true;
  await Promise.all(cuts.map((cut) => cut()));
  await expect(page.getByText('Live updates are interrupted').first()).toBeVisible();
  const [{ id }] = await analyst.api.get('/tickets/tickets/');
  await api.put(`/tickets/tickets/${id}/approve/`);
  await expect(bell(page)).toHaveAccessibleName('Messages');
  isDown = false;
  // A core's job worker sends its messages.
  if (CORE_URL) await page.reload();
  else await expect(bell(page)).toHaveAccessibleName('Messages: 1 unread', { timeout: 15_000 });
  await expect(card(page, 'Granted')).toContainText('Orders');
});

test('subscriptions save at once, and a closed announcement stays closed until the next', async ({
  admin: page,
  api,
}) => {
  const onCall = await api.post('/users/users/', newUser('on-call'));
  const subscription = async () => (await api.get('/notifications/system-msg-subscription/'))[0].children[1];
  const event = (await subscription()).message_type_label;
  await open(page, '/settings?activeTab=SysMessageSub');
  // A core offers mail only once it has a mail server.
  const channels = CORE_URL ? [] : ['email'];
  if (!CORE_URL) await page.getByRole('checkbox', { name: `Email: ${event}` }).check();
  await page.getByRole('button', { name: `Change receivers: ${event}` }).click();
  await pick(page, 'users', 'on-call');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('row', { name: event })).toContainText('on-call');
  expect(await subscription()).toMatchObject({
    receive_backends: expect.arrayContaining(channels),
    users: expect.arrayContaining([onCall.id]),
  });
  await page.getByRole('table').getByRole('button', { expanded: true }).first().click();
  await expect(page.getByRole('row', { name: event })).toHaveCount(0);

  const announce = (SUBJECT: string, ANNOUNCEMENT_ENABLED = true) =>
    api.patch('/settings/setting/?category=basic', {
      ANNOUNCEMENT_ENABLED,
      ANNOUNCEMENT: { SUBJECT, CONTENT: SCRIPT },
    });
  const banner = page.getByRole('main').getByRole('group').filter({ hasText: SCRIPT });
  await announce('Tonight');
  await open(page, '/dashboard');
  await banner.getByRole('button', { name: 'Close' }).click();
  await open(page, '/dashboard');
  await expect(banner).toHaveCount(0);
  await announce('Tomorrow');
  await open(page, '/dashboard');
  await expect(banner).toContainText('Tomorrow');
  await announce('Over', false);
});
