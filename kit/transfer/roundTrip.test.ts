import { SHEETS } from '@spreadsheets/sheets';
import { awkwardText } from '@testing/awkwardText';
import { seeded } from '@testing/random';
import { type Place, run, startTransfer, type Transfer, verdicts } from '@testing/transfer';

const random = seeded(5);
const { pick, some, below } = random;
const COUNT = 8;

let serial = 0;
const name = () => `${awkwardText(random)}${pick(['', ' '])}${(serial += 1)}${pick(['', ')', '"'])}`;
const comment = () => pick(['', awkwardText(random, { lines: true }), awkwardText(random, { lines: true })]);
const flag = () => pick([true, false]);
const period = () => ({
  date_start: new Date(Date.UTC(2026, 0, 1) + below(3e10)).toISOString(),
  date_expired: new Date(Date.UTC(2028, 0, 1) + below(3e10)).toISOString(),
});

let transfer: Transfer;
let place: Place;
const made: Record<string, string[]> = {};
const parametersOf = (resource) => (resource === 'commandRules' ? { filter: made.filters[0] } : undefined);

beforeAll(async () => {
  transfer = await startTransfer();
  place = await transfer.inNewOrganisation();
  const add = async (kind: string, path: string, make: () => object) => {
    made[kind] = (await place.api.post(path, Array.from({ length: COUNT }, make))).map(({ id }) => id);
  };
  await add('groups', '/users/groups/', () => ({ name: name(), comment: comment() }));
  await add('users', '/users/users/', () => ({
    name: pick([name(), 'Same name']),
    username: name().replace(/[\s\p{C}]/gu, ''),
    email: `${serial}@example.test`,
    source: pick(['ldap', 'radius']),
    phone: pick(['+86 13800138000', '013800138000', '']),
    mfa_level: pick([0, 1, 2]),
    role: pick(['User', 'Auditor']),
    org_roles: pick([['User'], ['Admin', 'Auditor']]),
    is_active: flag(),
    groups: some(made.groups),
    comment: comment(),
  }));
  await add('platforms', '/assets/platforms/', () => ({
    name: `平台-0${(serial += 1)}`,
    base: pick(['Windows', 'MacOS', 'Other']),
    meta: pick([{}, { security: awkwardText(random) }]),
    comment: comment(),
  }));
  await add('nodes', '/assets/nodes/', () => ({ value: name().replaceAll('/', '') }));
  await add('labels', '/assets/labels/', () => ({
    name: name(),
    value: name(),
    is_active: flag(),
    comment: comment(),
  }));
  await add('domains', '/assets/domains/', () => ({ name: name(), comment: comment() }));
  await add('gateways', '/assets/gateways/', () => ({
    name: name(),
    ip: '2001:db8::1',
    port: 1 + below(65_535),
    username: awkwardText(random),
    domain: pick(made.domains),
    password: 'x',
    is_active: flag(),
    comment: comment(),
  }));
  await add('filters', '/assets/cmd-filters/', () => ({ name: name() }));
  await add('rules', `/assets/cmd-filters/${made.filters[0]}/rules/`, () => ({
    filter: made.filters[0],
    content: comment() + name(),
    action: pick([0, 1]),
    priority: 1 + below(100),
    reviewers: some(made.users),
  }));
  const login = () => ({ name: name(), username: 'deploy', password: 'x', comment: comment() });
  await add('admins', '/assets/admin-users/', login);
  await add('logins', '/assets/system-users/', () => ({
    ...login(),
    protocol: pick(['ssh', 'rdp']),
    auto_push: false,
    login_mode: pick(['auto', 'manual']),
    sudo: comment(),
    cmd_filters: some(made.filters),
    nodes: some(made.nodes),
  }));
  await add('databaseLogins', '/assets/system-users/', () => ({ ...login(), protocol: 'mysql' }));
  await add('assets', '/assets/assets/', () => ({
    hostname: name(),
    ip: '192.0.2.1',
    platform: pick(['Linux', 'Windows']),
    is_active: flag(),
    protocols: pick([['ssh/22'], ['rdp/3389', 'vnc/5901']]),
    number: pick(['000417', '123456789012345678', null]),
    sn: awkwardText(random),
    cpu_count: pick([0, 2, null]),
    comment: comment(),
    domain: pick([null, ...made.domains]),
    admin_user: pick([null, ...made.admins]),
    nodes: some(made.nodes),
    labels: some(made.labels),
  }));
  const attrs = { host: '192.0.2.2', port: 3306, database: 'shop' };
  await add('databases', '/applications/applications/', () => ({ name: name(), category: 'db', type: 'mysql', attrs }));
  const grant = () => ({
    name: name(),
    is_active: flag(),
    comment: comment(),
    ...period(),
    users: some(made.users),
    user_groups: some(made.groups),
  });
  await add('grants', '/perms/asset-permissions/', () => ({
    ...grant(),
    assets: some(made.assets),
    nodes: some(made.nodes),
    system_users: some(made.logins),
    actions: pick([[], ['all'], ['connect', 'upload_file'], ['connect', 'clipboard_copy_paste']]),
  }));
  await add('applicationGrants', '/perms/application-permissions/', () => ({
    ...grant(),
    category: 'db',
    type: 'mysql',
    applications: some(made.databases),
    system_users: some(made.databaseLogins),
  }));
});

const WAYS = [
  { from: 'cn', to: 'en', format: 'csv', asCore: false },
  { from: 'en', to: 'cn', format: 'xlsx', asCore: false },
  { from: 'cn', to: 'en', format: 'xlsx', asCore: true },
  { from: 'en', to: 'cn', format: 'csv', asCore: true },
];

test.each(Object.keys(SHEETS))('%s exported in one language import in the other with no change', async (resource) => {
  const parameters = parametersOf(resource);
  for (const { from, to, ...how } of WAYS) {
    transfer.speak(from);
    const file = await place.exported(resource, { ...how, parameters });
    transfer.speak(to);
    const session = await place.preview(resource, file, { mode: 'update', parameters });
    expect(session.rows.length).toBeGreaterThanOrEqual(COUNT);
    expect(verdicts(session)).toEqual(session.rows.map(() => 'same'));
    // A column that was left out could show no change.
    const { fields } = session.target;
    const readable = session.titles.used.filter((field) => !fields[field]?.write_only && !field.endsWith('_display'));
    expect(session.state.choices.mapping.filter(Boolean).sort()).toEqual(readable.sort());
    expect(session.recognised).not.toContain(undefined);
  }
});

// An unchanged cell is recognised by its text. Creating the records again makes every cell go through its reader.
test.each([
  ['assetPermissions', '/perms/asset-permissions/', 'xlsx'],
  ['applicationPermissions', '/perms/application-permissions/', 'csv'],
  ['gateways', '/assets/gateways/', 'csv'],
  ['labels', '/assets/labels/', 'xlsx'],
  ['assets', '/assets/assets/', 'csv'],
  ['users', '/users/users/', 'xlsx'],
  ['groups', '/users/groups/', 'csv'],
])('deleted %s come back from their export as they were', async (resource, path, format) => {
  const comparable = (record) =>
    Object.entries(record)
      .filter(([field]) => !/^id$|_(display|created|updated|joined)$/.test(field))
      .map(([field, value]) => [field, Array.isArray(value) ? value.toSorted() : (value ?? '')])
      .map((entry) => JSON.stringify(entry).replaceAll('\\r', '').normalize());
  const records = await place.api.get(path);
  transfer.speak('cn');
  const file = await place.exported(resource, { format });
  await place.api.delete(`${path}?ids=${records.map(({ id }) => id)}`);
  transfer.speak('en');
  const session = await place.preview(resource, file);
  await run(session);
  // Text that is exactly a spreadsheet's error or rounded number is refused on purpose.
  const isMeant = (verdict) => /formula that failed|has rounded/.test(JSON.stringify(verdict));
  expect(verdicts(session).filter((verdict) => verdict !== 'create' && !isMeant(verdict))).toEqual([]);
  const kept = records.filter((_, index) => session.rows[index].isSaved);
  expect(kept.length).toBeGreaterThanOrEqual(COUNT - 1);
  const sorted = (rows) => rows.map(comparable).sort();
  expect(sorted(await place.api.get(path))).toEqual(sorted(kept));
});
