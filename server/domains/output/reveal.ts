import { maskCredentials } from '@contract/sessions/maskCredentials';
import type { BaseRecord, TableName } from '../../engine/models/tables';
import { logOperation } from '../../engine/records/operationLog';
import type { Context } from '../../engine/requests/context';
import { notFound } from '../../engine/requests/errors';
import { defineOperation, type Route } from '../../engine/requests/route';
import { auditor, signedIn } from '../../engine/requests/rules';
import { requireRecentMfa } from '../identity/recentMfa';

/** As with a stored secret, it takes a recent MFA check, and the log says who saw which command. */
function noteRevealing(context: Context, table: TableName, { id, org_id }: BaseRecord, command: string): void {
  requireRecentMfa(context);
  const describe = (): string => context.t('command.revealed', { command: maskCredentials(command).slice(0, 200) });
  logOperation(context.within(org_id), { ...context.modelOf(table), describe }, 'view', { id, org_id }, {});
}

export const revealRoutes: Route[] = [
  defineOperation('revealCommand', {
    rule: auditor,
    run(context) {
      const entry = context.records('commands').get(context.parameter('id'));
      noteRevealing(context, 'commands', entry, entry.input);
      return { command: entry.input, output: entry.output };
    },
  }),
  defineOperation('revealBatchCommand', {
    rule: auditor,
    run(context) {
      const entry = context.records('batchCommandLogs').get(context.parameter('id'));
      noteRevealing(context, 'batchCommandLogs', entry, entry.command);
      return { command: entry.command };
    },
  }),
  // A reviewer has to be able to see all of what they approve.
  defineOperation('revealHeldCommand', {
    rule: signedIn,
    run(context) {
      const ticket = context.records('tickets').get(context.parameter('id'));
      if (ticket.details.type !== 'command_confirm') throw notFound(context.t);
      const command = ticket.details.apply_run_command;
      noteRevealing(context, 'tickets', ticket, command);
      return { command };
    },
  }),
];
