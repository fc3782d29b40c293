import { newAsset, newSystemUser, newUser, type TestServer } from './server';
import { giveAuthenticator } from './emergency';
import { inDays } from './requests';

/** Adds to an organisation one of each thing that needs attention, beside its near misses. Names start with `prefix`. */
export async function addTroubles(server: TestServer, organisation: string, prefix = '') {
  const api = server.admin.in(organisation);
  const records = (name, work) => server.asSystem((context) => work(context.within(organisation).records(name)));
  const named = (name: string) => prefix + name;

  const hosts: Record<string, any> = {};
  for (const [name, connectivity] of Object.entries({ down: 'failed', off: 'failed', up: 'ok', untested: 'unknown' })) {
    hosts[name] = await api.post('/assets/assets/', newAsset(named(name), { is_active: name !== 'off' }));
    records('assets', (assets) => assets.set({ id: hosts[name].id }, { connectivity }));
  }

  const offer = { offered_type: 'ssh-ed25519', offered_fingerprint: 'SHA256:new' };
  const pin = (address: string, more = {}) =>
    records('hostKeys', (keys) =>
      keys.insert({ address, port: 22, key_type: 'ssh-ed25519', fingerprint: 'SHA256:old', ...more }),
    );
  pin('192.0.2.10', offer);
  pin('192.0.2.11');
  const accepted = pin('192.0.2.12', offer);
  await api.post(`/gatehouse/host-keys/${accepted.id}/accept/`, { fingerprint: 'SHA256:new' });

  const periods = { ending: [-9, 6.9], later: [-9, 7.1], expired: [-9, -1], future: [1, 2], inactive: [-9, 2] };
  for (const [name, [start, end]] of Object.entries(periods)) {
    const rule = { is_active: name !== 'inactive', date_start: inDays(start), date_expired: inDays(end) };
    await api.post('/perms/asset-permissions/', { ...rule, name: named(name) });
    await api.post('/perms/application-permissions/', {
      ...rule,
      name: named(`app-${name}`),
      category: 'db',
      type: 'mysql',
    });
  }

  const admins = {
    bare: {},
    unenrolled: { mfa_level: 2 },
    enrolled: {},
    'turned-off': {},
    inactive: { is_active: false },
    expired: { date_expired: inDays(-1) },
    member: { org_roles: ['User'] },
  };
  for (const [name, more] of Object.entries(admins)) {
    const { id } = await api.post('/users/users/', newUser(named(name), { org_roles: ['Admin'], ...more }));
    if (['enrolled', 'turned-off'].includes(name)) giveAuthenticator(server, id);
    if (name === 'turned-off') records('users', (users) => users.set({ id }, { mfa_level: 0 }));
  }

  const runs = { failing: [true, false], mended: [false, true], idle: [] };
  for (const [name, outcomes] of Object.entries(runs)) {
    const shared = { password_strategy: 'random_all', is_periodic: false };
    const plans = {
      assetPlans: records('assetPlans', (all) => all.insert({ ...shared, name: named(name), username: 'deploy' })),
      appPlans: records('appPlans', (all) => all.insert({ ...shared, name: named(`db-${name}`), type: 'mysql' })),
    };
    for (const [kind, plan] of Object.entries(plans))
      for (const [index, is_success] of outcomes.entries()) {
        const dates = { date_start: Date.now() - 9000 + index, date_finished: Date.now() - 5000 };
        const run = records('planExecutions', (all) => all.insert({ kind, plan: plan.id, ...dates }));
        records('planSubtasks', (all) => all.insert({ execution: run.id, target_name: 'up', is_success, ...dates }));
      }
  }

  for (const is_closed of [false, true]) {
    const reason = named(is_closed ? 'reviewed' : 'outage');
    const period = { date_start: Date.now() - 9000, date_expired: Date.now() - 5000, date_ended: Date.now() - 5000 };
    records('emergencyAccesses', (all) => all.insert({ user: 'Pat(pat)', reason, is_closed, ...period }));
  }

  const account = await api.post('/assets/system-users/', newSystemUser('deploy'));
  const applicant = (await server.signIn(named('member'))).in(organisation);
  const meta = {
    apply_assets: [hosts.up.id],
    apply_system_users: [account.id],
    apply_actions: ['connect'],
    apply_date_start: inDays(0),
    apply_date_expired: inDays(2),
  };
  const ask = (title: string) =>
    applicant.post('/tickets/tickets/open/', { title: named(title), type: 'apply_asset', org_id: organisation, meta });
  await ask('waiting');
  await applicant.put(`/tickets/tickets/${(await ask('withdrawn')).id}/close/`);
}
