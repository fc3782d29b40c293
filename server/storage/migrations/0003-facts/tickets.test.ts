import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { recheckHolds } from '../../../domains/signIn/holds';
import { findStrandedTickets } from '../../../domains/tickets/reassignment';
import { asSystem } from '../../../engine/work/system';
import { createServices } from '../../../installation';
import { Database } from '../../database';
import { migrate } from '../../migrate';
import { sql } from '../../sql';
import { Vault } from '../../vault';

test('a stuck ticket and an abandoned sign-in of format 2 are found after the upgrade', () => {
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-'));
  const file = join(folder, 'gatehouse.sqlite');
  writeFileSync(file, gunzipSync(readFileSync(join(__dirname, '../../../../testing/formats/2.sqlite.gz'))));
  const database = new Database(file);
  database.runScript(`
    update users set is_active = 0 where name = 'Sample Auditor';
    update tickets set status = 'open', state = 'open' where type = 'login_confirm';
    insert into held_logins (id, owner, holder, address, ticket, date_expired)
      select 'held', applicant, 'script', '192.0.2.7', id, 0 from tickets where type = 'login_confirm';`);
  migrate(database);
  const services = createServices({ database, vault: new Vault(Buffer.alloc(32)), folder });
  asSystem(services, recheckHolds);
  asSystem(services, findStrandedTickets);
  expect(database.all(sql`select title from tickets where needs_approver`)).toEqual([
    { title: 'Compare refund totals' },
  ]);
  expect(database.all(sql`select type, cause from tickets where cause is not null`)).toEqual([
    { type: 'login_confirm', cause: 'abandoned' },
  ]);
  expect(database.all(sql`select ip, type, backend from login_logs where reason = 'login_confirm_abandoned'`)).toEqual([
    { ip: '192.0.2.7', type: 'U', backend: 'Password' },
  ]);
  database.close();
  rmSync(folder, { recursive: true });
});
