import { existsSync, statfsSync, type StatsFs, statSync } from 'node:fs';
import { join } from 'node:path';
import { VERSION } from '@contract/api/version';
import type { Stored } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { latestBackup } from '../backups/model';
import { countEverywhere } from '../common/beyondScope';
import { backlogOf } from '../destinations/backlog';
import { lastVerification } from '../trail/verification';

type Sample = [value: number, label?: string];

/** They are read on the main thread, so each takes a look-up by index at most. No label holds a name that users give. */
interface Gauge {
  name: string;
  help: string;
  label?: string;
  read: (context: Context) => Sample[];
}

/** The folder of backups is not among them: it may be on a network, and a dead one would stop the thread. */
function ofDisks({ services }: Context, blocksOf: (disk: StatsFs) => number): Sample[] {
  const folders = { data: services.folder, recordings: join(services.folder, 'recordings') };
  return Object.entries(folders).map(([name, folder]) => {
    const disk = statfsSync(existsSync(folder) ? folder : services.folder);
    return [blocksOf(disk) * disk.bsize, name];
  });
}

function databaseBytes({ services: { database } }: Context): Sample[] {
  const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  return [[sizeOf(database.file) + sizeOf(`${database.file}-wal`)]];
}

/** By id, which is the end of the address of a destination's page. A paused one is meant to fall behind. */
function ofDestinations(context: Context, valueOf: (destination: Stored<'destinations'>) => number): Sample[] {
  const active = context.records('destinations').all({ is_active: true });
  return active.map((destination) => [valueOf(destination), destination.id]);
}

export const GAUGES: readonly Gauge[] = [
  { name: 'gatehouse_build_info', help: 'The version of Gatehouse.', label: 'version', read: () => [[1, VERSION]] },
  {
    name: 'process_start_time_seconds',
    help: 'When the server started.',
    read: () => [[performance.timeOrigin / 1000]],
  },
  { name: 'process_resident_memory_bytes', help: "The server's memory.", read: () => [[process.memoryUsage.rss()]] },
  {
    name: 'gatehouse_live_sessions',
    help: 'Sessions that are open now.',
    read: (context) => [[countEverywhere(context, 'sessions', { is_finished: false })]],
  },
  {
    name: 'gatehouse_disk_free_bytes',
    help: "The room that is left on a folder's disk.",
    label: 'folder',
    read: (context) => ofDisks(context, ({ bavail }) => bavail),
  },
  {
    name: 'gatehouse_disk_size_bytes',
    help: "The size of a folder's disk.",
    label: 'folder',
    read: (context) => ofDisks(context, ({ blocks }) => blocks),
  },
  { name: 'gatehouse_database_size_bytes', help: 'The database with its journal.', read: databaseBytes },
  {
    name: 'gatehouse_backup_last_success_timestamp_seconds',
    help: 'When the last good backup ended, or 0 while there is none. Absent unless backups are scheduled.',
    read: (context) => (context.services.backups ? [[(latestBackup(context, 'good')?.date_finished ?? 0) / 1000]] : []),
  },
  {
    name: 'gatehouse_backup_failing',
    help: '1 while the last backup has failed. Absent unless backups are scheduled.',
    read: (context) => (context.services.backups ? [[Number(latestBackup(context, 'failed') !== undefined)]] : []),
  },
  {
    name: 'gatehouse_trail_last_verification_timestamp_seconds',
    help: 'When the audit trail was last verified, or 0 while it has not been.',
    read: (context) => [[(lastVerification(context)?.time ?? 0) / 1000]],
  },
  {
    name: 'gatehouse_trail_faults',
    help: 'The faults that the last verification found.',
    read(context) {
      const last = lastVerification(context);
      return last ? [[last.faultCount]] : [];
    },
  },
  {
    name: 'gatehouse_destination_lag_seconds',
    help: 'The age of the oldest event that a destination has not had yet.',
    label: 'destination',
    read: (context) => ofDestinations(context, (destination) => backlogOf(destination, context).seconds),
  },
  {
    name: 'gatehouse_destination_failing',
    help: '1 while the last delivery to a destination has failed.',
    label: 'destination',
    read: (context) => ofDestinations(context, ({ is_failing }) => Number(is_failing)),
  },
];
