import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PERIODS } from '@contract/settings/cleaning';
import { openOldFormat } from '@testing/oldFormats';
import { addVisit, behindItsBack, keepFor, KEY, newFolder, serving, verified, writeRecording } from '@testing/trail';
import { fillDemo } from '../../demo';
import { DAY } from '../../engine/fields/common';
import { writeBackup } from '../../storage/backup';
import { openDataFolder } from '../../storage/dataFolder';
import { BEFORE_TRAIL } from '../../storage/keyCheck';
import { restoreBackup } from '../../storage/restore';
import { sql } from '../../storage/sql';
import { Chain, chainOf } from './chain';
import { eventsAfter } from './events';
import { forgetRows } from './forgetting';
import { recordingPath } from './recordings';
import { isSignedBy, signingKeyOf } from './signing';

const everyPeriod = (days: number) => Object.fromEntries(PERIODS.map((period) => [period, days]));

let folder: string;
let now: number;
const clock = () => now;
beforeEach(() => {
  folder = newFolder();
  now = Date.now();
});
afterEach(() => {
  jest.restoreAllMocks();
  rmSync(folder, { recursive: true });
});

const named = (checkpoint?) =>
  verified(folder, { checkpoint, now }).faults.map(({ problem, kind, id }) => [problem, kind, id].join(' ').trim());
const column = (query: string): any[] => behindItsBack(folder, (database) => database.prepare(query).pluck().all());
const exec = (script: string) => behindItsBack(folder, (database) => database.exec(script));

describe('honest folders pass:', () => {
  test('the demo', async () => {
    await serving(folder, ({ write }) => write((context) => fillDemo(context, 'unused')));
    const report = verified(folder);
    expect(report.faults).toEqual([]);
    expect(report.recordings).toBeGreaterThan(5);
  });

  test.each([1, 2, 3])('format %i, sealed at the upgrade and marked so', async (format) => {
    openOldFormat(format, folder).close();
    await serving(folder, (server) => addVisit(server, 'new'));
    const { faults, upgraded, rows } = verified(folder);
    expect(faults).toEqual([]);
    expect(upgraded.rows).toBeGreaterThan(100);
    expect(rows).toBeGreaterThan(upgraded.rows);
    exec("update operation_logs set resource = 'forged' where rowid = 1");
    await serving(folder);
    expect(named()).toEqual([expect.stringMatching(/^changed operationLogs/)]);
  });

  test('an upgrade that was cut short, with old recordings and one that had lost its session', async () => {
    openOldFormat(3, folder).close();
    const [id] = column('select id from sessions where is_finished');
    writeRecording(folder, id, 'old');
    writeRecording(folder, 'lost', 'old');
    const { append } = Chain.prototype;
    let calls = 0;
    jest.spyOn(Chain.prototype, 'append').mockImplementation(function (this: Chain, batches) {
      const reach = append.call(this, batches);
      if ((calls += 1) === 4) throw new Error('killed');
      return reach;
    });
    await expect(serving(folder)).rejects.toThrow('killed');
    await serving(folder);
    expect(verified(folder)).toMatchObject({ faults: [], recordings: 1 });
    expect(readFileSync(`${recordingPath(folder, 'lost')}.orphan`, 'utf8')).toBe('old');
  });

  test('a session that a kill cut short, whose recording is sealed at the next start', async () => {
    await serving(folder, (server) => addVisit(server, 'cut', { isLive: true }));
    expect(verified(folder)).toMatchObject({ faults: [], recordings: 0 });
    await serving(folder);
    expect(verified(folder)).toMatchObject({ faults: [], recordings: 1 });
  });

  test('after a VACUUM, and after a later format has added a column', async () => {
    await serving(folder, (server) => addVisit(server, 'before', { isLive: true }));
    exec("vacuum; alter table sessions add column later text not null default 'filled'");
    const { fields } = jest.requireActual('../sessions/sessions').sessions;
    fields.later = fields.remote_addr;
    try {
      await serving(folder, (server) => addVisit(server, 'after'));
      expect(named()).toEqual([]);
      exec("update sessions set later = 'forged'");
      expect(named()).toHaveLength(2);
    } finally {
      delete fields.later;
    }
  });

  test('a backup that was taken while sessions began and expired', async () => {
    const target = newFolder();
    const passphrase = async () => 'walnut gravel lantern';
    const work = async (server) => {
      addVisit(server, 'expires');
      keepFor(server.services, everyPeriod(1));
      const { copyTo } = Object.getPrototypeOf(server.services.database);
      jest.spyOn(Object.getPrototypeOf(server.services.database), 'copyTo').mockImplementation(async function (file) {
        await copyTo.call(this, file);
        now += 2 * DAY;
        addVisit(server, 'begins');
        await server.tick();
      });
      await writeBackup(folder, join(target, 'backup'), { passphrase });
    };
    await serving(folder, work, clock);
    await restoreBackup(join(target, 'backup'), join(target, 'data'), { passphrase, givenKey: KEY });
    expect(verified(join(target, 'data'))).toMatchObject({ faults: [], recordings: 1 });
    rmSync(target, { recursive: true });
  });
});

describe('cleaning', () => {
  test('leaves signed notes, none of the content, and a chain that stops growing', async () => {
    const sizes = [];
    const checkpoints = [];
    const work = async (server) => {
      keepFor(server.services, { ...everyPeriod(25), LOGIN_LOG_KEEP_DAYS: 15 });
      for (let round = 0; round < 12; round += 1) {
        addVisit(server, `text-${round}-`);
        await server.tick();
        checkpoints.push(chainOf(server.services).checkpoint());
        sizes.push(column("select count(*) from trail_entries where kind != 'passwordChangeLogs'")[0]);
        expect(checkpoints.flatMap(named)).toEqual([]);
        now += 10 * DAY;
      }
      const notes = server.write((context) => eventsAfter(context, 0, 1000)).events;
      const { table, count, from, to, time, signature } = notes.find(({ name }) => name === 'cleaning').data;
      const signed = JSON.stringify(['Gatehouse cleaning 1', table, count, from, to, time]);
      expect([count, isSignedBy(signingKeyOf(server.services.vault).publicKey, signed, signature)]).toEqual([1, true]);
    };
    await serving(folder, work, clock);
    expect(sizes.at(-1)).toBe(sizes.at(-4));
    const kept = column("select data from trail_entries where data like '%text-%'").join();
    expect([...new Set(kept.match(/text-\d+/g))]).toEqual(['text-9', 'text-10', 'text-11']);
    exec("delete from trail_entries where id = (select min(id) from trail_entries where kind = 'commands')");
    expect(named()).toEqual(['broken commands']);
  });

  test('goes round an old session that is still live, and deletes a file that a kill left behind', async () => {
    const work = async (server) => {
      const live = addVisit(server, 'live', { isLive: true }).session;
      const { id } = addVisit(server, 'over').session;
      keepFor(server.services, everyPeriod(1));
      now += 2 * DAY;
      await server.tick();
      writeRecording(folder, id, 'left behind');
      expect([column('select id from sessions'), named()]).toEqual([[live.id], []]);
      server.write((context) => context.records('sessions').set(live, { is_finished: true }));
      await server.tick();
      expect([existsSync(recordingPath(folder, id)), named()]).toEqual([false, []]);
    };
    await serving(folder, work, clock);
  });

  test('does not vouch for a row that was backdated, nor close over a gap', async () => {
    const work = async (server) => {
      keepFor(server.services, everyPeriod(30));
      for (const text of ['a', 'b', 'c']) addVisit(server, text);
      const [id] = column("select id from login_logs where username = 'b'");
      exec(`update login_logs set datetime = 1 where id = '${id}'`);
      exec("delete from trail_entries where subject = (select id from ftp_logs where filename = 'b')");
      exec("delete from ftp_logs where filename = 'b'");
      for (const days of [0, 40]) {
        now += days * DAY;
        await server.tick();
        expect(named()).toEqual([`removed loginLogs ${id}`, 'broken ftpLogs']);
      }
    };
    await serving(folder, work, clock);
  });
});

describe('a checkpoint that was kept elsewhere catches somebody who has the key and', () => {
  let checkpoint;
  let visit;
  beforeEach(() =>
    serving(
      folder,
      async (server) => {
        keepFor(server.services, everyPeriod(30));
        visit = addVisit(server, 'evidence');
        addVisit(server, 'live', { isLive: true });
        await server.tick();
        checkpoint = chainOf(server.services).checkpoint();
        now += DAY;
      },
      clock,
    ),
  );
  const withKey = (change) => serving(folder, ({ write }) => write(change), clock);

  test('nobody else', async () => {
    await serving(folder, (server) => addVisit(server, 'later'), clock);
    expect(named(checkpoint)).toEqual([]);
    expect(named({ ...checkpoint, key: 'another' })).toEqual(['otherKey']);
  });

  test('seals the whole trail anew', async () => {
    exec("update commands set input = 'true'; delete from trail_entries");
    rmSync(join(folder, 'trail.head'));
    const { database, vault } = openDataFolder(folder, KEY);
    database.run(sql`update key_check set sealed = ${vault.seal(BEFORE_TRAIL)}`);
    database.close();
    await serving(folder, undefined, clock);
    expect(named()).toEqual([]);
    expect(named(checkpoint)).toContain('rewritten commands');
  });

  test('puts an older copy of the folder back', async () => {
    const older = newFolder(folder);
    await serving(folder, (server) => {
      addVisit(server, 'later');
      checkpoint = chainOf(server.services).checkpoint();
    });
    expect(verified(older).faults).toEqual([]);
    expect(verified(older, { checkpoint }).faults).toContainEqual(expect.objectContaining({ problem: 'rewritten' }));
    rmSync(older, { recursive: true });
  });

  test('appends changes and rows as the server would', async () => {
    let added;
    await withKey((context) => {
      context.records('sessions').set(visit.session, { end_reason: 'idle' });
      added = [
        context.records('loginLogs').insert({ username: 'framed', datetime: now - 5 * DAY }),
        context.records('ftpLogs').first({ filename: 'evidence' }),
      ];
      context.records('ftpLogs').set(added[1], { filename: 'harmless' });
    });
    await withKey((context) => context.records('commands').set(visit.command, { output: 'nothing' }));
    expect(named()).toEqual([]);
    expect(named(checkpoint)).toEqual([
      `added loginLogs ${added[0].id}`,
      `changed sessions ${visit.session.id}`,
      `changed commands ${visit.command.id}`,
      `changed ftpLogs ${added[1].id}`,
    ]);
  });

  test('passes a removal off as cleaning', async () => {
    await serving(folder, ({ services, tick }) => (keepFor(services, everyPeriod(1)), tick()), clock);
    await withKey((context) => {
      now += DAY;
      forgetRows(context, 'commands', [visit.command.id], Infinity);
      context.records('commands').erase({ id: visit.command.id });
    });
    expect(named()).toEqual([]);
    expect(named(checkpoint)).toEqual(['cleanedEarly commands']);
  });
});
