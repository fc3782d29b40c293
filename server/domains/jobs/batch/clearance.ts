import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ApprovalRule } from '@contract/access/snapshot';
import type { Context } from '../../../engine/requests/context';
import { partsOf } from '../../../engine/requests/longAnswers';
import type { Stored } from '../../../engine/models/tables';
import { JobFailure } from '../../../engine/work/jobFailure';
import { raiseAlert } from '../../common/alerts';
import { accessToEach, approvalToConnect } from '../../permissions/access';
import { isHeldByRule, judgeForSystemUser } from '../../sessions/judge';
import { reviewerOf, type Ruling } from '../../sessions/outcome';
import { awaitConfirmation, type Confirmation, openConfirmation, whyNotApproved } from '../../tickets/confirmations';
import { type Job } from '../queue/queue';
import { loginFor } from '../../hosts/logins';

const HOSTS_A_TURN = 50;

type Entry = Stored<'batchCommandLogs'>;

/** Those of the hosts on which a user may now sign in as a system user. */
export function grantedHosts(context: Context, user: string, hosts: readonly string[], runAs: string): string[] {
  const verdicts = accessToEach(context, user, hosts);
  return hosts.filter((host) => verdicts.get(host)?.logins.some(({ systemUser }) => systemUser.id === runAs));
}

function approvalOn(context: Context, entry: Entry, host: string): ApprovalRule | undefined {
  const asset = context.lookup('assets', host);
  const systemUser = context.lookup('systemUsers', entry.run_as);
  if (!asset || !systemUser) return undefined;
  const { username } = loginFor(context, asset, systemUser, entry.user_username);
  return approvalToConnect(context, entry.user, asset, systemUser, username);
}

function alert(context: Context, entry: Entry, hosts: readonly string[]): void {
  raiseAlert(context, 'CommandExecutionAlert', ({ t }) => ({
    subject: t('batch.alert', { user: entry.user_name }),
    facts: [
      [t('batch.alert.command'), entry.command],
      [t('batch.alert.runAs'), `${entry.run_as_name}(${entry.run_as_username})`],
      [t('batch.alert.hosts'), hosts.map((host) => context.describe('assets', host)).join(', ')],
    ],
  }));
}

/** The hosts that each login rule holds, by the rule's id. */
type HeldHosts = Map<string, { reviewers: readonly string[]; hosts: string[] }>;

/** A few at a time, as other writes would wait for all of a thousand. */
async function heldHostsOf(context: Context, entry: Entry, hosts: readonly string[]): Promise<HeldHosts> {
  const held: HeldHosts = new Map();
  for (const part of partsOf(hosts, HOSTS_A_TURN)) {
    context.transaction((later) => {
      for (const host of grantedHosts(later, entry.user, part, entry.run_as)) {
        const approval = approvalOn(later, entry, host);
        if (approval) held.set(approval.id, { ...approval, hosts: [...(held.get(approval.id)?.hosts ?? []), host] });
      }
    });
    await nextTurn();
  }
  return held;
}

/** One ticket for each login rule that holds some of the hosts, and one for the command. Each names all of its hosts. */
function confirmationsFor(
  entry: Entry,
  hosts: readonly string[],
  held: HeldHosts,
  rule?: Stored<'commandRules'>,
): Confirmation[] {
  const about = ([asset = '', ...otherAssets]: readonly string[]) =>
    ({ applicant: entry.user, systemUser: entry.run_as, asset, otherAssets }) as const;
  const logins = [...held].map(([id, group]): Confirmation => ({
    type: 'login_asset_confirm',
    rule: id,
    reviewers: group.reviewers,
    ...about(group.hosts),
  }));
  if (!rule) return logins;
  const review = { command: entry.command, session: '', rule: rule.id, reviewers: rule.reviewers };
  return [...logins, { type: 'command_confirm', ...review, ...about(hosts) }];
}

function hostsOf({ asset, otherAssets = [] }: { asset: string; otherAssets?: readonly string[] }): string[] {
  return [asset, ...otherAssets];
}

function isStillHeld(context: Context, entry: Entry, held: Confirmation): boolean {
  if (held.type === 'command_confirm') return isHeldByRule(context, entry.run_as, entry.command, held.rule);
  const hosts = held.type === 'login_asset_confirm' ? hostsOf(held) : [];
  return hosts.some((host) => approvalOn(context, entry, host)?.id === held.rule);
}

export interface Clearance {
  ruling: Ruling;
  /** The approvals that it waited for, each with the hosts that it covers. */
  approvals: { ticket: string; hosts: readonly string[] }[];
}

/** Resolves once the command may run. It passes the same filters and login rules as one typed in a terminal. */
export async function awaitClearance(
  { context, log, signal }: Job,
  entry: Entry,
  hosts: readonly string[],
): Promise<Clearance> {
  const { t } = context;
  const note = (ruling: Ruling): void =>
    context.transaction((later) => later.records('batchCommandLogs').set(entry, ruling));
  const { verdict, rule, command } = context.transaction((later) =>
    judgeForSystemUser(later, entry.run_as, entry.command),
  );
  if (verdict === 'deny') {
    note({ outcome: 'denied' });
    context.transaction((later) => alert(later, entry, hosts));
    throw new JobFailure(t('batch.denied', { command }));
  }
  const held = await heldHostsOf(context, entry, hosts);
  signal.throwIfAborted();
  const confirmations = confirmationsFor(entry, hosts, held, verdict === 'review' ? rule : undefined);
  let cleared: Ruling = { outcome: 'ran' };
  const approvals: Clearance['approvals'] = [];
  for (const confirmation of confirmations) {
    const ticket = context.transaction((later) => openConfirmation(later, confirmation));
    const reviewers = confirmation.reviewers.map((id) => context.describe('users', id)).join(t('listSeparator'));
    log.line(
      t(confirmation.type === 'command_confirm' ? 'batch.commandHeld' : 'batch.loginHeld', { reviewers }),
      'warning',
    );
    const decision = await awaitConfirmation(context, ticket, (now) => isStillHeld(now, entry, confirmation), {
      withdrawn: signal,
    });
    if (decision !== 'approved') {
      note({ outcome: 'rejected', ...reviewerOf(context, ticket) });
      throw new JobFailure(t('batch.notApproved', { cause: whyNotApproved(context, ticket) }));
    }
    approvals.push({ ticket, hosts: confirmation.type === 'login_asset_confirm' ? hostsOf(confirmation) : hosts });
    log.line(t('batch.approved'), 'success');
    cleared = { outcome: 'approved', ...reviewerOf(context, ticket) };
  }
  note(cleared);
  return { ruling: cleared, approvals };
}
