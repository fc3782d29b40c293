import type { JsonObject } from '@contract/api/json';
import { maskCredentials } from '@contract/sessions/maskCredentials';
import type { Context } from '../../../engine/requests/context';
import { now } from '../../../engine/fields/common';
import type { Stored } from '../../../engine/models/tables';
import { JobFailure } from '../../../engine/work/jobFailure';
import type { OnOutput } from '../../hosts/shell';
import { startJob } from '../queue/queue';
import { forEachTarget, timeLimitFor } from '../queue/targets';
import { awaitClearance } from './clearance';
import { SharedOutput } from './output';
import { type ClearedCommand, runOnHost } from './runOnHost';

/** The audit entry keeps the start of each host's output. The log has all of it. */
const KEPT_OUTPUT = 2000;

type Entry = Stored<'batchCommandLogs'>;

export function startCommand(context: Context, entry: Entry, hosts: readonly string[]): void {
  const assets = hosts.map((host) => context.records('assets').get(host));
  const results = new Map<string, JsonObject>();
  let cleared: ClearedCommand;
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
    async waitFor(job) {
      cleared = { entry, ...(await awaitClearance(job, entry, hosts)) };
    },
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
          const code = await runOnHost(job, cleared, asset.id, onOutput).finally(() => output.end(asset.hostname));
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
