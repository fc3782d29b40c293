import type { ApprovalRule } from '@contract/access/snapshot';
import type { Login as GrantedLogin } from '@contract/access/verdict';
import { serverMessage, errorText } from '@contract/api/errors';
import { GRANT_ACTION_FLAGS } from '@contract/access/grants';
import { LARGEST_TERMINAL, type Question, type TerminalLogin, type TerminalTarget } from '@contract/sessions/terminal';
import type { Context } from '../../engine/requests/context';
import { forbidden, Refusal, refusal, unavailable } from '../../engine/requests/errors';
import { integer } from '../../engine/fields/scalars';
import { defineOperation } from '../../engine/requests/route';
import { signedIn } from '../../engine/requests/rules';
import { type UserValues, userValues } from '../../engine/records/operationLog';
import type { Stored } from '../../engine/models/tables';
import { Secret } from '../../storage/vault';
import { findReferenced, referenced } from '../common/beyondScope';
import { HostFailure, untilAborted } from '../hosts/failure';
import { type Login, loginFor } from '../hosts/logins';
import { accessTo, approvalToConnect, hasEmergencyAccess } from '../permissions/access';
import { settingsOf } from '../settings/values';
import { askForConfirmation, awaitConfirmation, type StillHeld, whyNotApproved } from '../tickets/confirmations';
import { Ending } from './ending';

/** How soon an open connection notices that it has been idle for too long, or has lost its grant. */
export const REVIEW_INTERVAL = 5000;

/** Each holds a connection to a host and a screen in memory, or a ticket that somebody has to read. */
const MOST_CONNECTIONS_OF_A_USER = 50;

/** By user id. */
const openConnections = new Map<string, number>();

export const SIZE_FIELDS = {
  columns: integer({ min: 2, max: LARGEST_TERMINAL.columns }),
  rows: integer({ min: 1, max: LARGEST_TERMINAL.rows }),
};

/** Without a system user, the default one is taken. What a manual login needs and this leaves out is asked for. */
export interface LoginChoice {
  asset: string;
  systemUser?: string;
  username?: string;
  password?: Secret | null;
}

/** The person who connects, in a browser or behind an SSH client. */
export interface Visitor {
  from: Stored<'sessions'>['login_from'];
  /** Says that the connection waits for a reviewer. */
  waiting(message: string, ticket: string): void;
  /** Rejects with a `Refusal` where nobody can be asked. */
  ask(question: Question): Promise<string>;
}

/** Leave for one person to connect to one asset as one system user. */
export interface Pass {
  /** In the asset's organisation, whichever one the browser tab is in. */
  context: Context;
  asset: Stored<'assets'>;
  systemUser: Stored<'systemUsers'>;
  login: Login;
  from: Visitor['from'];
  /** The approvals that it waited for. */
  tickets?: readonly string[];
  /** It began under emergency access, and so without any approval that a login rule asks for. */
  isEmergency?: boolean;
}

type PassValues = UserValues & Record<'asset' | 'asset_id' | 'system_user' | 'system_user_id' | 'remote_addr', string>;

/** Who is connected to what, as the logs hold it. */
export function loggedPass({ context, asset, systemUser, login }: Pass): PassValues {
  // For a dynamic or manual system user, its name alone does not say which account was used.
  const isOwnAccount = login.username === systemUser.username;
  return {
    // A connection may outlast a rename.
    ...userValues(findReferenced(context, 'users', context.caller.id) ?? context.caller),
    asset: asset.hostname,
    asset_id: asset.id,
    system_user: isOwnAccount ? systemUser.name : `${systemUser.name}(${login.username})`,
    system_user_id: systemUser.id,
    remote_addr: context.request.address,
  };
}

/** Refuses with the reason. An asset that no rule joins to the caller is as absent as one that does not exist. */
export function grantedLogins(context: Context, assetId: string): GrantedLogin[] {
  const { logins, obstacles } = accessTo(context, context.caller.id, assetId);
  if (obstacles.some(({ reason }) => reason === 'noRule'))
    throw refusal(404, 'object_does_not_exist', context.t('obstacle.noRule'));
  if (obstacles[0]) throw forbidden(context.t(`obstacle.${obstacles[0].reason}`));
  return logins;
}

/** The flags of what the pass still lets its holder do: none once the grant is gone. */
export function remainingActions(pass: Pass, context: Context): number {
  const { asset, systemUser } = pass;
  // Another grant must not carry a connection that nobody approved beyond the emergency.
  if (pass.isEmergency && approvalOf({ ...pass, context })) return 0;
  const { logins } = accessTo(context, context.caller.id, asset.id);
  return logins.find((login) => login.systemUser.id === systemUser.id)?.actions ?? 0;
}

/** Why a connection has to end now, if it does. */
export function lapseOf(pass: Pass, lastActive: number): 'deactivated' | 'revoked' | 'idle' | undefined {
  return pass.context.transaction((now) => {
    if (now.lookup('users', now.caller.id)?.is_active === false) return 'deactivated';
    if (remainingActions(pass, now) === 0) return 'revoked';
    return now.request.time - lastActive > settingsOf(now).SECURITY_MAX_IDLE_TIME * 60_000 ? 'idle' : undefined;
  });
}

export function passFor(context: Context, assetId: string, systemUserId: string, from: Pass['from']): Pass {
  const asset = referenced(context, 'assets', assetId);
  const home = context.within(asset.org_id);
  const systemUser = home.records('systemUsers').get(systemUserId);
  return { context: home, asset, systemUser, login: loginFor(home, asset, systemUser, context.caller.username), from };
}

const approvalOf = ({ context, asset, systemUser, login }: Pass): ApprovalRule | undefined =>
  approvalToConnect(context, context.caller.id, asset, systemUser, login.username);

const needsPassword = ({ systemUser, login }: Pass): boolean =>
  systemUser.login_mode === 'manual' || (!systemUser.su_enabled && login.credentials.length === 0);

const whyUnavailable = (protocol: string, { t }: Context): string | undefined =>
  protocol === 'ssh' ? undefined : t('unavailable.protocol', { protocol: protocol.toUpperCase() });

export const checkGrant = (context: Context): unknown => grantedLogins(context, context.parameter('asset'));

export const terminalLogins = defineOperation('terminalLogins', {
  rule: signedIn,
  run(context): TerminalTarget {
    const logins = grantedLogins(context, context.parameter('asset')).map((granted): TerminalLogin => {
      const pass = passFor(context, context.parameter('asset'), granted.systemUser.id, 'WT');
      const { id, name, protocol } = pass.systemUser;
      return {
        id,
        name,
        protocol,
        username: pass.login.username,
        needs_password: needsPassword(pass),
        needs_approval: approvalOf(pass) !== undefined,
        can_upload: (granted.actions & GRANT_ACTION_FLAGS.upload_file) !== 0,
        can_download: (granted.actions & GRANT_ACTION_FLAGS.download_file) !== 0,
        unavailable: whyUnavailable(protocol, context),
      };
    });
    const { id, hostname, ip } = referenced(context, 'assets', context.parameter('asset'));
    return { id, hostname, ip, logins };
  },
});

function choose(context: Context, { asset, systemUser: wanted }: LoginChoice, from: Pass['from']): Pass {
  const logins = grantedLogins(context, asset);
  const granted = wanted
    ? logins.find(({ systemUser }) => systemUser.id === wanted)
    : (logins.find(({ systemUser }) => systemUser.protocol === 'ssh') ?? logins[0]);
  if (!granted) throw forbidden(context.t('terminal.otherSystemUser'));
  const cause = whyUnavailable(granted.systemUser.protocol, context);
  if (cause) throw unavailable(cause);
  return passFor(context, asset, granted.systemUser.id, from);
}

/** Adds what a manual login needs and the choice lacks. */
async function completed(choice: LoginChoice, pass: Pass, visitor: Visitor): Promise<LoginChoice> {
  const { t } = pass.context;
  const chosen = { ...choice, systemUser: pass.systemUser.id };
  if (!needsPassword(pass)) return chosen;
  const host = pass.asset.hostname;
  const askName = (): Promise<string> => visitor.ask({ text: t('terminal.askUsername', { host }), isSecret: false });
  const username = pass.login.username || (choice.username ?? (await askName()).trim());
  if (choice.password !== undefined || !username) return { ...chosen, username };
  const typed = await visitor.ask({ text: t('terminal.askPassword', { username, host }), isSecret: true });
  return { ...chosen, username, password: typed ? Secret.of(typed) : null };
}

function withLogin(pass: Pass, { username, password }: LoginChoice): Pass {
  if (!needsPassword(pass)) return pass;
  // A name that the system user fixes cannot be replaced, or the grant would open every account on the host.
  const name = pass.login.username || username;
  if (!name || !password) throw refusal(400, 'login_required', pass.context.t('terminal.needsLogin'));
  return { ...pass, login: { ...pass.login, username: name, credentials: [{ password }] } };
}

export function namesOf(userIds: readonly string[], context: Context): string {
  return userIds.map((id) => context.describe('users', id)).join(context.t('listSeparator'));
}

async function obtainPass(context: Context, asked: LoginChoice, visitor: Visitor, signal: AbortSignal): Promise<Pass> {
  const first = context.transaction((now) => choose(now, asked, visitor.from));
  const choice = await untilAborted(completed(asked, first, visitor), signal);
  const currentPass = (now: Context): Pass => withLogin(choose(now, choice, visitor.from), choice);
  const { pass, approval } = context.transaction((now) => {
    const chosen = currentPass(now);
    const isEmergency = hasEmergencyAccess(now, now.caller.id, chosen.asset.id, chosen.systemUser.id);
    return { pass: { ...chosen, isEmergency }, approval: approvalOf(chosen) };
  });
  if (!approval) return pass;
  const { reviewers } = approval;
  const held = { applicant: context.caller.id, reviewers, asset: pass.asset.id, systemUser: pass.systemUser.id };
  const { username } = pass.login;
  const ticket = await askForConfirmation(pass.context, {
    type: 'login_asset_confirm',
    rule: approval.id,
    username,
    ...held,
  });
  const message = context.t('terminal.waitingForLogin', { reviewers: namesOf(reviewers, context) });
  visitor.waiting(message, ticket);
  const isStillHeld: StillHeld = (now) => approvalOf({ ...pass, context: now })?.id === approval.id;
  if ((await awaitConfirmation(pass.context, ticket, isStillHeld, { disconnected: signal })) !== 'approved')
    throw forbidden(context.t('terminal.loginNotApproved', { cause: whyNotApproved(context, ticket) }));
  // The grant may have ended, or the account changed, during the wait.
  const current = context.transaction(currentPass);
  if (current.login.username !== username) throw forbidden(context.t('terminal.accountChanged'));
  return { ...current, tickets: [ticket] };
}

/** The words for a failure that is the host's or the caller's. Anything else is a fault of ours, and is thrown on. */
export function explain(error: unknown): string {
  if (error instanceof Refusal) return serverMessage(error.body) ?? errorText(error.body);
  if (error instanceof HostFailure || error instanceof Ending) return error.message;
  throw error;
}

/** The one way in: checks the grant, and waits for any approval. It counts as a connection until the signal aborts. */
export async function admit(
  context: Context,
  choice: LoginChoice,
  visitor: Visitor,
  signal: AbortSignal,
): Promise<Pass> {
  const { id } = context.caller;
  const count = (change: number): void => {
    const open = (openConnections.get(id) ?? 0) + change;
    if (open > 0) openConnections.set(id, open);
    else openConnections.delete(id);
  };
  const release = (): void => count(-1);
  signal.throwIfAborted();
  if ((openConnections.get(id) ?? 0) >= MOST_CONNECTIONS_OF_A_USER)
    throw refusal(429, 'too_many_connections', context.t('terminal.tooMany', { max: MOST_CONNECTIONS_OF_A_USER }));
  count(1);
  signal.addEventListener('abort', release);
  try {
    const pass = await obtainPass(context, choice, visitor, signal);
    const ask = ({ text, isSecret }: Question): Promise<string> =>
      visitor.ask({ text: context.t('terminal.hostAsks', { host: pass.asset.hostname, question: text }), isSecret });
    return { ...pass, login: { ...pass.login, ask } };
  } catch (error) {
    signal.removeEventListener('abort', release);
    if (!signal.aborted) release();
    throw error;
  }
}
