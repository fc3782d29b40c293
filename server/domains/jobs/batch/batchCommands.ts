import { randomUUID } from 'node:crypto';
import { OPERATIONS } from '@contract/endpoints';
import { buildUrl } from '@contract/api/http';
import { equals } from '../../../engine/queries/conditions';
import type { Context } from '../../../engine/requests/context';
import { computed } from '../../../engine/models/derived';
import { invalidField, refusal, unavailable } from '../../../engine/requests/errors';
import { defineView } from '../../../engine/models/model';
import { type Rule, signedIn } from '../../../engine/requests/rules';
import type { Stored } from '../../../engine/models/tables';
import { recordsOfUser } from '../../common/beyondScope';
import { settingsOf } from '../../settings/values';
import { isUnixLike } from '../../hosts/connect';
import { grantedHosts } from './clearance';
import { batchCommandLogs } from './models';
import { startCommand } from './run';

/** So that one person cannot fill the queue that everybody's commands wait in. */
const MOST_UNFINISHED = 10;

const mayRunCommands: Rule = {
  ...signedIn,
  name: 'mayRunCommands',
  allows: (context) => settingsOf(context).SECURITY_COMMAND_EXECUTION,
};

/** An id that does not exist gets the same answer as one that is not granted. */
function checkTargets(hosts: readonly string[], runAs: string, context: Context): Stored<'systemUsers'> {
  const { caller, t } = context;
  const refused = hosts.length - grantedHosts(context, caller.id, hosts, runAs).length;
  const systemUser = context.lookup('systemUsers', runAs);
  if (refused > 0 || !systemUser) throw invalidField('hosts', t('batch.notGranted', { total: refused }));
  if (systemUser.protocol !== 'ssh' || systemUser.login_mode !== 'auto')
    throw invalidField('run_as', t('batch.needsAutomatic'));
  const assets = hosts.flatMap((host) => context.lookup('assets', host) ?? []);
  if (!assets.some((asset) => isUnixLike(asset, context))) throw unavailable(t('host.needsCore'));
  return systemUser;
}

/** The caller's own runs, in all their organisations. A run belongs to its system user's. */
export const batchCommands = defineView('batchCommands', batchCommandLogs, {
  scope: ({ caller }) => equals('batch_command_logs.user', caller.id),
  rules: { read: signedIn, create: mayRunCommands },
  expose: ['id', 'command', 'hosts', 'run_as', 'result', 'log_url', 'is_finished', 'date_created', 'date_finished'],
  derived: { log_url: computed(({ id }) => buildUrl(OPERATIONS.taskLog.path, { id })) },
  check({ values, record }, context) {
    const { caller, t } = context;
    const hosts = [...new Set(values.hosts)];
    const systemUser = checkTargets(hosts, record.run_as, context);
    if (recordsOfUser(context, 'batchCommandLogs', caller.id).count({ is_finished: false }) >= MOST_UNFINISHED)
      throw refusal(429, 'too_many_commands', t('batch.tooMany', { max: MOST_UNFINISHED }));
    return {
      id: randomUUID(),
      org_id: systemUser.org_id,
      org_name: context.describe('organisations', systemUser.org_id),
      hosts,
      user: caller.id,
      user_name: caller.name,
      user_username: caller.username,
      run_as_name: systemUser.name,
      run_as_username: systemUser.username || caller.username,
    };
  },
  saved: ({ record, values }, context) => startCommand(context.within(record.org_id), record, values.hosts ?? []),
});
