import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { SHORTENING_DAYS } from '@contract/settings/cleaning';
import { MODELS } from '@server/domains';
import { followSettings } from '@server/domains/cleaning/periods';
import { storeSettings } from '@server/domains/settings/values';
import { recordingPath } from '@server/domains/trail/recordings';
import { factsOf } from '@server/domains/trail/verifying/evidence';
import { verifyTrail } from '@server/domains/trail/verifying/verifier';
import { DAY } from '@server/engine/fields/common';
import type { Services } from '@server/engine/requests/context';
import { asSystem, prepareDomains, runScheduledWork } from '@server/engine/work/system';
import { createServices, install, isInstalled } from '@server/installation';
import { Database } from '@server/storage/database';
import { openDataFolder, vaultOf } from '@server/storage/dataFolder';
import { PASSWORD } from './server';

export const KEY = '00'.repeat(32);

/** Saves cleaning periods as if a week ago, so that they are in force from the next minute's work. */
export function keepFor(services: Services, periods: object) {
  const save = (context) => {
    storeSettings(context, periods);
    followSettings(context);
  };
  asSystem(services, save, { time: services.clock() - SHORTENING_DAYS * DAY });
}

export function newFolder(copyOf?: string) {
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-'));
  if (copyOf) cpSync(copyOf, folder, { recursive: true });
  return folder;
}

/** Starts the server's writer on a folder, does some work, and stops. */
export async function serving(folder: string, work: (server: any) => unknown = () => undefined, clock = Date.now) {
  const services = createServices(openDataFolder(folder, KEY), { clock, dialOnly: ['127.0.0.0/8'] });
  const failures = [];
  services.background.onFailure = (error) => failures.push(error);
  const write = (change) => asSystem(services, change);
  const tick = () => {
    runScheduledWork(services);
    return services.background.settled();
  };
  try {
    write((context) => {
      if (!isInstalled(context)) install(context, PASSWORD);
      prepareDomains(context);
    });
    await work({ services, write, tick });
  } finally {
    await services.background.stop();
    services.database.close();
  }
  expect(failures).toEqual([]);
}

/** Somebody with SQLite's own shell. */
export function behindItsBack<Result>(folder: string, work: (database: Sqlite.Database) => Result): Result {
  const database = new Sqlite(join(folder, 'gatehouse.sqlite'));
  try {
    database.exec('pragma synchronous = off; pragma foreign_keys = off');
    return work(database);
  } finally {
    database.close();
  }
}

export function verified(folder: string, options = {}) {
  const database = new Database(join(folder, 'gatehouse.sqlite'), { readonly: true });
  try {
    return verifyTrail(database, factsOf({ folder, models: MODELS, vault: vaultOf(folder, KEY) }), options);
  } finally {
    database.close();
  }
}

export function writeRecording(folder: string, id: string, text: string) {
  const file = recordingPath(folder, id);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** A row of every kind, with the later changes that the server makes, each in its own transaction. */
export function addVisit({ write, services }, text: string, { isLive = false } = {}) {
  const who = { user: text, username: 'ada', asset: 'web', system_user: 'root' };
  const session = write((context) => {
    context.records('loginLogs').insert({ username: text, type: 'W', ip: '192.0.2.1' });
    context.records('passwordChangeLogs').insert({ user: text, change_by: 'admin' });
    context.records('operationLogs').insert({ action: 'update', resource: text, changes: { a: { old: text } } });
    return context.records('sessions').insert({ ...who, has_replay: true });
  });
  writeRecording(
    services.folder,
    session.id,
    `{"version":2,"width":80,"height":24}\n${JSON.stringify([1, 'o', text])}\n`,
  );
  const [command, transfer, forward] = write((context) => {
    context.records('sessions').set(session, { command_amount: 1 });
    return [
      context.records('commands').insert({ ...who, session: session.id, input: text }),
      context.records('ftpLogs').insert({ ...who, operate: 'Upload', filename: text }),
      context.records('forwardLogs').insert({ ...who, destination: 'db:5432' }),
    ];
  });
  write((context) => context.records('commands').set(command, { output: text }));
  write((context) => {
    context.records('commands').set(command, { output: `${text}\n${text}` });
    context.records('ftpLogs').set(transfer, { is_success: true });
    context.records('forwardLogs').set(forward, { bytes_sent: 5, date_end: context.request.time });
    if (!isLive) context.records('sessions').set(session, { is_finished: true, date_end: context.request.time });
  });
  return { session, command };
}
