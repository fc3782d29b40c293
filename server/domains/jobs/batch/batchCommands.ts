import { buildUrl } from '@contract/http';
import { OPERATIONS } from '@contract/endpoints';
import { equals } from '../../../engine/conditions';
import { computed } from '../../../engine/derived';
import { defineView } from '../../../engine/model';
import { signedIn } from '../../../engine/rules';
import { batchCommandLogs } from './models';

/** The caller's own runs, in all their organisations. */
export const batchCommands = defineView<'batchCommandLogs'>('batchCommands', batchCommandLogs, {
  scope: ({ caller }) => equals('batch_command_logs.user', caller.id),
  rules: { read: signedIn },
  expose: ['id', 'command', 'hosts', 'run_as', 'result', 'log_url', 'is_finished', 'date_created', 'date_finished'],
  derived: { log_url: computed(({ id }) => buildUrl(OPERATIONS.taskLog.path, { id })) },
});
