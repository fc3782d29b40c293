import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { loginFor, loginTo, passwordsOf } from '../../../domains/hosts/logins';
import { claimOfApplicationLink } from '../../../domains/secrets/claims';
import { retiredAccounts } from '../../../domains/secrets/retired';
import { asSystem } from '../../../engine/work/system';
import { createServices } from '../../../installation';
import { Database } from '../../database';
import { openDataFolder } from '../../dataFolder';
import { sql } from '../../sql';
import { Vault } from '../../vault';

const KEY = '00'.repeat(32);

test('every secret of format 2 is still tried, and no account counts as made by Gatehouse', () => {
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-'));
  const file = join(folder, 'gatehouse.sqlite');
  writeFileSync(file, gunzipSync(readFileSync(join(__dirname, '../../../../testing/formats/2.sqlite.gz'))));
  const old = new Database(file);
  const seal = (text: string) => new Vault(Buffer.from(KEY, 'hex')).seal(text);
  const [first, twin, pushed] =
    old.all<any>(sql`select accounts.* from accounts join system_users on system_users.id = systemuser
    join assets on assets.id = asset where name = 'deploy' and hostname like 'shop-prod-web-%' order by hostname limit 3`);
  const [onDatabase] =
    old.all<any>(sql`select application_accounts.*, system_users.username as name from application_accounts
    join system_users on system_users.id = systemuser where protocol = 'mysql' limit 1`);
  const cutShort = (id: string, { org_id, asset = null, app = null }, username: string) =>
    sql`insert into unconfirmed_secrets values (${id}, ${org_id}, ${asset}, ${app}, ${username}, ${seal(id)}, null, null, 9)`;
  for (const statement of [
    sql`update assets set ip = (select ip from assets where id = ${first.asset}) where id = ${twin.asset}`,
    sql`update accounts set password = ${seal('newer')}, date_updated = 2, version = 4 where id = ${first.id}`,
    sql`update accounts set password = ${seal('older')}, private_key = ${seal('key')}, key_passphrase = ${seal('phrase')},
      date_updated = 1 where id = ${twin.id}`,
    sql`update system_users set auto_push = 1, password = ${seal('shared')} where id in (${first.systemuser}, ${onDatabase.systemuser})`,
    sql`insert into automatic_pushes values ('push', ${pushed.org_id}, ${pushed.id}, 1)`,
    sql`update application_accounts set password = ${seal('rotated')} where id = ${onDatabase.id}`,
    cutShort('on-host', twin, 'deploy'),
    cutShort('unlinked', twin, 'nobody-linked'),
    cutShort('on-database', onDatabase, onDatabase.name),
  ])
    old.run(statement);
  old.close();

  const services = createServices(openDataFolder(folder, KEY));
  asSystem(services, (context) => {
    const loginOver = ({ asset, systemuser }) =>
      loginFor(context, context.lookup('assets', asset), context.lookup('systemUsers', systemuser));
    const revealed = (login) => passwordsOf(login).map((password) => password.reveal());
    for (const link of [first, twin]) {
      expect(revealed(loginOver(link))).toEqual(['newer', 'on-host', 'older', 'shared']);
      const [{ key, passphrase }] = loginOver(link).credentials as any[];
      expect([key.reveal(), passphrase.reveal()]).toEqual(['key', 'phrase']);
    }
    const claim = claimOfApplicationLink(context.lookup('applicationAccounts', onDatabase.id), context);
    expect(revealed(loginTo(context, claim))).toEqual(['rotated', 'on-database', 'shared']);
    expect(context.recordsOf(retiredAccounts).all()).toMatchObject([{ username: 'nobody-linked' }]);

    // The edit will not be pushed there, so the password that the host has must go on working.
    const systemUsers = context.records('systemUsers');
    systemUsers.update(systemUsers.get(pushed.systemuser), { password: { reveal: () => 'edited' } as any });
    expect(revealed(loginOver(pushed))).toEqual(['shared', 'edited']);
    const accounts = context.unscoped().records('machineAccounts');
    expect([accounts.count(sql`provenance != 'found'`), accounts.count({ version: 4 })]).toEqual([0, 1]);
  });
  services.database.close();
  rmSync(folder, { recursive: true });
});
