import type { JsonObject } from '@contract/api/json';
import { maskCredentials } from '@contract/sessions/maskCredentials';
import type { Context } from '../../../engine/requests/context';
import { now } from '../../../engine/fields/common';
import type { Stored } from '../../../engine/models/tables';
import { JobFailure } from '../../../engine/work/jobFailure';
import { noteUse } from '../../sessions/lastUses';
import { settingsOf } from '../../settings/values';
import { type Job, startJob } from '../queue/queue';
import { forEachTarget, timeLimitFor } from '../queue/targets';
import { isUnixLike } from '../../hosts/connect';
import { HostFailure } from '../../hosts/failure';
import { loginFor } from '../../hosts/logins';
import { type OnOutput, withShell } from '../../hosts/shell';
import { awaitClearance, loginOn } from './clearance';
import { SharedOutput } from './output';

const COMMAND_SECONDS = 30 * 60;

/** The audit entry keeps the start of each host's output. The log has all of it. */
const KEPT_OUTPUT = 2000;

type Entry = Stored<'batchCommandLogs'>;
type Asset = Stored<'assets'>;

/** The grant is checked again, as the command may have waited for a reviewer or a worker. */
function runOnHost(job: Job, entry: Entry, host: Asset, onOutput: OnOutput): Promise<number> {
  const { t } = job.context;
  const [asset, login] = job.context.transaction((later) => {
    if (!settingsOf(later).SECURITY_COMMAND_EXECUTION || !loginOn(later, entry.user, host.id, entry.run_as))
      throw new JobFailure(t('batch.revoked'));
    const current = later.records('assets').get(host.id);
    if (!isUnixLike(current, later)) throw new HostFailure(t, 'needsCore');
    return [current, loginFor(later, current, later.records('systemUsers').get(entry.run_as), entry.user_username)];
  });
  return withShell(job, asset, login, (shell) => {
    job.context.transaction((later) => noteUse(later, entry.user, asset.id));
    return shell.command(entry.command, COMMAND_SECONDS, onOutput);
  });
}

export function startCommand(context: Context, entry: Entry, hosts: readonly string[]): void {
  const assets = hosts.map((host) => context.records('assets').get(host));
  const results = new Map<string, JsonObject>();
  for (const { id } of assets) {
    const values = { commandexecution: entry.id, asset: id, asset_display: context.describe('assets', id) };
    context.records('batchCommandHosts').insert(values);
  }
  startJob(context, {
    id: entry.id,
    name: `${entry.run_as_username}$ ${maskCredentials(entry.command)
      .replace(/\s*\n\s*/g, ' ⏎ ')
      .slice(0, 200)}`,
    lane: 'commands',
    timeLimit: timeLimitFor(assets.length),
    waitFor: (job) => awaitClearance(job, entry, hosts),
    work(job) {
      const output = new SharedOutput(job.log);
      return forEachTarget(job, assets, {
        label: ({ hostname }) => hostname,
        async work(asset) {
          const kept = { cmd: entry.command.slice(0, KEPT_OUTPUT), stdout: '', stderr: '' };
          results.set(asset.hostname, kept);
          const onOutput: OnOutput = (text, stream) => {
            kept[stream] += text.slice(0, KEPT_OUTPUT - kept[stream].length);
            output.add(asset.hostname, text);
          };
          const code = await runOnHost(job, entry, asset, onOutput).finally(() => output.end(asset.hostname));
          results.set(asset.hostname, { ...kept, rc: code });
          if (code !== 0) throw new JobFailure(context.t('host.status', { code }));
        },
        ended: ({ hostname }, err) => results.set(hostname, { ...results.get(hostname), err }),
      });
    },
    finished(later, state, failure) {
      later
        .records('batchCommandLogs')
        .set(entry, {
          result: results.size > 0 ? Object.fromEntries(results) : { error: failure },
          is_finished: true,
          is_success: state === 'succeeded',
          date_finished: now(later),
        });
    },
  });
}
