import { createHash } from 'node:crypto';
import { ReadableStream } from 'node:stream/web';
import { EvidenceWriter } from '@spreadsheets/evidence/write';
import { cleanup, fireEvent } from '@testing-library/react';
import { poseAsCore } from '@testing/access';
import { PASSWORD, server, tapRequests } from '@testing/console';
import { running } from '@testing/jest/reviewWorker';
import { navigate, newOrganisation, openConsole, reload, settled } from '@testing/screens';
import {
  all,
  click,
  confirm,
  field,
  fill,
  find,
  heading,
  input,
  palette,
  pick,
  press,
  row,
  enter,
  rows,
  save,
  see,
  textOn,
  until,
} from '@testing/user';
import { everyDay } from '@testing/week';
import { savedBy } from '@testing/windows';

const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString();
const main = () => document.querySelector('main');
const answer = () => all('status', undefined, main())[0];

/** Waits until the grid's rows, in their order, match these. */
const table = (...patterns: RegExp[]) =>
  until(() => {
    const texts: string[] = [];
    for (const part of main().querySelectorAll('[role=row][row-id]')) {
      const index = Number(part.getAttribute('row-index'));
      texts[index] = (texts[index] ?? '') + textOn(part);
    }
    expect(texts).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
  });

let made = 0;

/** A host two nodes down, with a live group rule on the upper node and an expired direct rule. */
async function addOrganisation() {
  const { api, open, organisation } = await newOrganisation();
  made += 1;
  const addUser = (name: string, extra = {}) => {
    const username = `${name}${made}`;
    const signIn = { password_strategy: 'custom', password: PASSWORD };
    return api.post('/users/users/', {
      name: username,
      username,
      email: `${username}@example.test`,
      ...signIn,
      ...extra,
    });
  };
  const addAsset = (hostname: string, extra = {}) =>
    api.post('/assets/assets/', { hostname, ip: '192.0.2.1', platform: 'Linux', ...extra });
  const user = await addUser('dana');
  const group = await api.post('/users/groups/', { name: 'On call', users: [user.id] });
  const parent = await api.post('/assets/nodes/', { value: 'Production' });
  const child = await api.post(`/assets/nodes/${parent.id}/children/`, { value: 'Web' });
  const asset = await addAsset('web-01', { nodes: [child.id] });
  const account = await api.post('/assets/system-users/', { name: 'deploy', username: 'deploy', login_mode: 'manual' });
  const addRule = (name: string, values: object) =>
    api.post('/perms/asset-permissions/', { name, system_users: [account.id], date_start: inDays(-9), ...values });
  const covered = { user_groups: [group.id], nodes: [parent.id] };
  const live = await addRule('On call on production', { ...covered, date_expired: inDays(5) });
  await addRule('Last week', { users: [user.id], assets: [asset.id], date_expired: inDays(-1) });
  return { api, open, organisation, addUser, addAsset, addRule, user, group, parent, asset, account, live };
}

async function exported() {
  await see(/Size of the file/);
  const text = await savedBy(() => click('button', /^Export the evidence/));
  await see(text.trim().slice(-64), await find('region', 'Exported'));
  return text;
}

const choose = (place: number, text: string) =>
  fireEvent.change(main().querySelectorAll('input[type=file]')[place], {
    target: { files: [new File([text], 'evidence.csv')] },
  });

test.each([false, true])('a live group rule and an expired direct one are two paths (core: %s)', async (isCore) => {
  const { open, user, asset } = await addOrganisation();
  const requests = isCore ? poseAsCore() : [];
  await open(`/assets/assets/${asset.id}?activeTab=EffectiveAccess`);
  await table(
    /^dana.*Live–On callOn call on production\/.*\/ProductiondeployConnect, Upload/,
    /^dana.*Expired.*Last week/,
  );
  await open(`/review/access?user=${user.id}`);
  await table(/^web-01Live.*On call on production/, /^web-01ExpiredThe rule has ended.*Last week/);
  await click('button', 'Expired 1');
  await table(/Last week/);
  await click('button', 'Expired 1');
  await enter(await find('textbox', 'Search'), 'PRODUCTION');
  await table(/On call on production/);
  navigate('/review/findings?activeTab=endingSoon');
  await rows('On call on production');
  navigate('/review/evidence?activeTab=Export');
  expect(await exported()).toMatch(/\nrule,.*On call on production.*\nRows,1\n/s);
  expect(requests.filter(({ url }) => url.pathname.includes('/gatehouse/'))).toEqual([]);
  cleanup();
  await until(() => expect(running.size).toBe(0));
});

test('from the palette to the reason to the fix', async () => {
  const { api, open, addAsset, user, live } = await addOrganisation();
  await api.delete(`/perms/asset-permissions/${live.id}/`);
  await open('/review/access');
  await palette(["why can't this", "Why can't this user connect?"]);
  await heading('Connection check');
  await until(async () => expect(await input('user')).toHaveFocus());
  await pick('user', user.username);
  await until(async () => expect(await input('asset')).toHaveFocus());
  await pick('asset', 'web-01');
  await see('cannot connect to web-01', answer);
  await see('The rule “Last week” expired on', await find('region', 'Why'));
  const question = location.href;

  await click('link', 'Extend the rule');
  fireEvent.change(await input('date_expired'), { target: { value: inDays(9).slice(0, 16) } });
  await see(`1 person gains access as deploy${user.username}`, await find('list', 'Effect'));
  await save();
  await heading('Asset permissions');
  history.back();
  await until(() => expect(location.href).toBe(question));
  await see('can connect to web-01', answer);

  await addAsset('db-01');
  await pick('asset', 'db-01');
  await click('link', 'Create a rule');
  await see(user.username, await field('users'));
  await see('db-01', await field('assets'));
});

test('forwarding is no part of all actions, and a rule that gains or loses it says so', async () => {
  const { api, open, user, live } = await addOrganisation();
  const rule = () => api.get(`/perms/asset-permissions/${live.id}/`);
  expect(await rule()).toMatchObject({ actions: expect.arrayContaining(['all']), allows_forwarding: false });
  const { actions } = await rule();

  await api.patch(`/perms/asset-permissions/${live.id}/`, { allows_forwarding: true });
  expect(await rule()).toMatchObject({ actions, allows_forwarding: true });
  await open(`/perms/asset-permission/${live.id}/update`);
  await click('checkbox', 'Port forwarding');
  await save();
  await see(`1 person loses Port forwarding as deploy${user.username}`, await find('alertdialog'));
  await confirm('Save this change to access?');
  await heading('Asset permissions');
  expect(await rule()).toMatchObject({ actions, allows_forwarding: false });
});

test('changing or deleting a rule shows who loses access, less those who keep it', async () => {
  const { api, open, addUser, addRule, user, group, asset, live } = await addOrganisation();
  const keeper = await addUser('keeper', { groups: [group.id] });
  await addRule('Kept', { users: [keeper.id], assets: [asset.id] });
  const actions = async () => (await api.get(`/perms/asset-permissions/${live.id}/`)).actions;

  await open(`/perms/asset-permission/${live.id}/update`);
  await click('checkbox', /^Upload( file)?$/);
  await save();
  await see(`1 person loses Upload as deploy${user.username}`, await find('alertdialog'));
  expect(all('listitem')).toHaveLength(1);
  await click('button', 'Keep editing');
  expect(await actions()).toContain('upload_file');
  await until(() => expect(all('alertdialog')).toEqual([]));
  await save();
  await confirm('Save this change to access?');
  await heading('Asset permissions');
  expect(await actions()).not.toContain('upload_file');

  await click('link', live.name, await row(live.name));
  await click('switch');
  const question = await find('alertdialog');
  await see('1 person loses access as deploy', question);
  await until(() => expect(question).toContainElement(document.activeElement as HTMLElement));
  await press('{Escape}');
  await until(() => expect(question).not.toBeInTheDocument());
  expect(await find('switch')).toBeChecked();
  await click('button', 'Delete');
  await see(`1 person loses access as deploy${user.username}(${user.username}) web-01`, await find('alertdialog'));
  expect(await find('alertdialog')).not.toHaveTextContent('keeper');
  await press('{Escape}');
  await until(() => expect(running.size).toBe(0));
});

test('a preview names the first hosts, and the rest on request', async () => {
  const { open, addAsset, parent, live } = await addOrganisation();
  for (const number of [10, 9, 2, 30, 4]) await addAsset(`db-${number}`, { nodes: [parent.id] });
  await open(`/perms/asset-permissions/${live.id}`);
  await click('button', 'Delete');
  await see('db-2, db-4, db-9, db-10 and 2 more');
  await click('button', 'and 2 more');
  await see('db-2, db-4, db-9, db-10, db-30, web-01');
});

test('findings are extended in bulk, and two evidence exports show the difference', async () => {
  const { open, addAsset, addRule, user, asset, live } = await addOrganisation();
  await open('/review/evidence?activeTab=Export');
  await click('radio', /^Rows/);
  const earlier = await exported();
  expect(earlier).toMatch(/^\uFEFFGatehouse access evidence,1\n/);
  await addRule('For nobody', { assets: [asset.id] });
  await addRule('For ever', { users: [user.id], assets: [(await addAsset('db-01')).id] });

  navigate('/review/findings?activeTab=endingSoon');
  await row(live.name);
  expect(all('tab').map(textOn).join()).toMatch(
    /Ending soon \(1\).*Never ending \(2\).*Reaching nothing \(1\).*Unused \(0\)/,
  );
  await press('jxe');
  await until(() => expect(document.activeElement).toHaveAttribute('cmdk-input'));
  await press(`${inDays(90).slice(0, 10)}{Enter}`);
  await confirm(live.name);
  await find('tab', /^Ending soon \(0\)/);
  await click('tab', /^Reaching nothing/);
  await table(/^For nobodyIt names nobody who can sign in/);

  navigate('/review/evidence?activeTab=Export');
  const later = await exported();
  expect(later).toContain('\nForm,compact\n');
  await click('tab', /^Compare/);
  await see('The other export');
  choose(0, earlier);
  choose(1, later.replace('db-01', 'db-02'));
  await see('does not match its checksum', await find('alert', undefined, main()));
  choose(1, later);
  await table(/db-01.*Added.*For ever/, /web-01.*Changed.*Ends: .* → /);
});

test('evidence is narrowed by node, group and user, with its size known beforehand', async () => {
  const { open, addUser, addAsset, addRule, user, asset } = await addOrganisation();
  const other = await addUser('eli');
  await addRule('Both', { users: [user.id, other.id], assets: [asset.id, (await addAsset('db-01')).id] });
  await open('/review/evidence?activeTab=Export');
  await see('Rows of access: 4.');
  await pick('node', 'Production');
  await see('Rows of access: 2.');
  await pick('group', 'On call');
  await see('Rows of access: 1.');
  const part = await exported();
  expect(part).toMatch(
    /\nForm,rows\nNode,\/.*\/Production.*,.+\nGroup,On call,.+\nUser,,\nusername,.*\ndana.*,web-01,.*\nRows,1\n/,
  );
  await see(`Size of the file: ${Buffer.byteLength(part)} B.`);
  await pick('user', other.username);
  await see('Rows of access: 0.');

  navigate('/review/evidence?activeTab=Export&user=somebody-deleted');
  await see('is not in this organisation', main);
  navigate(`/review/evidence?activeTab=Export&user=${other.id}`);
  await see('Rows of access: 2.');
  const ofOther = await exported();
  await click('tab', /^Compare/);
  await see('The other export');
  choose(0, part);
  choose(1, ofOther);
  await see('They cover different parts of the organisation');
});

describe('a large file', () => {
  let written: { parts: Uint8Array[]; end?: string };
  let diskAnswers: () => Promise<void>;

  beforeEach(async () => {
    const { sizeOf } = EvidenceWriter.prototype;
    jest.spyOn(EvidenceWriter.prototype, 'sizeOf').mockImplementation(function (form) {
      return { ...sizeOf.call(this, form), bytes: form === 'rows' ? 5 * 2 ** 30 : 500 };
    });
    written = { parts: [] };
    const file = new WritableStream({
      write: (part) => diskAnswers().then(() => void written.parts.push(part)),
      close: () => void (written.end = 'closed'),
      abort: () => void (written.end = 'dropped'),
    });
    window.showSaveFilePicker = async () => ({ createWritable: async () => file }) as any;
    await (await addOrganisation()).open('/review/evidence?activeTab=Export');
  });
  afterEach(() => delete window.showSaveFilePicker);

  async function start() {
    await click('radio', /^Rows/);
    await see('Size of the file: 5 GiB');
    await click('button', /^Export the evidence/);
  }

  test('goes straight to the disk', async () => {
    diskAnswers = async () => {};
    await start();
    const checksum = () =>
      createHash('sha256')
        .update(Buffer.concat(written.parts.slice(0, -1)))
        .digest('hex');
    const seal = await find('region', 'Exported');
    await see(checksum(), seal);
    expect(written.end).toBe('closed');
  });

  test('shows its progress, and is dropped when it is stopped', async () => {
    const disk: any = {};
    diskAnswers = () => new Promise((resolve) => (disk.resolve = resolve));
    await start();
    await see(/[1-9]\d* B of 5 GiB/);
    await click('button', 'Stop');
    disk.resolve();
    await until(() => expect(written.end).toBe('dropped'));
    await find('button', /^Export the evidence/);
    expect(all('region', 'Exported')).toEqual([]);
  });

  test('says so when the disk is full', async () => {
    diskAnswers = () => Promise.reject(new Error('No space left'));
    await start();
    await see('No space left');
    expect(all('region', 'Exported')).toEqual([]);
  });

  test('is refused, with the ways out, by a browser that could only hold it', async () => {
    delete window.showSaveFilePicker;
    await click('radio', /^Rows/);
    await see('This browser cannot save rows beyond 1 GiB');
    expect(await find('button', /^Export the evidence/)).toHaveAttribute('aria-disabled', 'true');
  });
});

test('a snapshot that breaks off is a failure, and is read again on request', async () => {
  const { open } = await addOrganisation();
  const broken = () => new Response(new ReadableStream({ pull: (body) => body.error() }));
  let isBroken = true;
  tapRequests(({ url }) => (isBroken && url.includes('/review/estate/') ? Promise.resolve(broken()) : undefined));
  await open('/review/findings?activeTab=endingSoon');
  const retry = await find('button', 'Try again');
  isBroken = false;
  await click(retry);
  await rows('On call on production');
});

test('an auditor tests rules and reads a timeline, changes nothing, and is told what a core cannot serve', async () => {
  const { api, addUser, user, account } = await addOrganisation();
  const { id: filter } = await api.post('/assets/cmd-filters/', { name: 'Careful', system_users: [account.id] });
  for (const [content, action, priority] of [
    ['ls', 1, 10],
    ['rm', 0, 20],
    ['rm -i', 1, 30],
  ])
    await api.post(`/assets/cmd-filters/${filter}/rules/`, { filter, content, action, priority });
  await (await server.signIn(user.username)).patch('/users/profile/', { phone: '5550100' });
  for (const [name, address, priority] of [
    ['Office', '198.51.100.0/24', 10],
    ['Desk', '198.51.100.7', 20],
  ]) {
    const rules = { ip_group: [address], time_period: everyDay() };
    await api.post('/acls/login-acls/', { name, priority, user: user.id, action: 'allow', reviewers: [], rules });
  }
  const auditor = await addUser('inspector', { org_roles: ['Auditor'] });
  await (await server.signIn(auditor.username)).patch('/users/profile/', { is_first_login: false });

  await openConsole('/review/tester?activeTab=Command', auditor.username);
  await pick('systemUser', 'deploy');
  await fill({ command: 'ls; rm x' });
  await see('Refused', answer);
  await table(/Allow$/, /This one decides$/, /Never: earlier rules/);
  await click('tab', /^Login rules/);
  await pick('user', user.username);
  await fill({ address: '198.51.100.7' });
  await see('The rule “Office” decides', answer);
  await table(/^Office/, /^Desk.*Never/);
  await fill({ address: '203.0.113.7' });
  await see('Refused', answer);

  navigate(`/review/timeline?user=${user.id}`);
  await row('Signed in');
  expect(
    textOn(main())
      .match(/Signed in|Changed · User/g)
      .sort(),
  ).toEqual(['Changed · User', 'Signed in']);
  navigate('/review/evidence?activeTab=Export');
  await pick('node', 'Web');
  await pick('group', 'On call');
  await see('Rows of access: 1.');
  navigate('/review/findings?activeTab=endingSoon');
  await table(/^On call on production/);
  expect(all('checkbox', undefined, main())).toEqual([]);
  expect(all('link', undefined, await row('On call'))).toEqual([]);

  poseAsCore();
  await reload();
  await settled();
  await see('This server cannot show this to an auditor', answer);
});
