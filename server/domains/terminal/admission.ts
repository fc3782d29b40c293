import { setMaxListeners } from 'node:events';
import type { ApprovalRule } from '@contract/access/snapshot';
import type { Login as GrantedLogin } from '@contract/access/verdict';
import { serverMessage, errorText } from '@contract/api/errors';
import { GRANT_ACTION_FLAGS } from '@contract/access/grants';
import type { Json } from '@contract/api/json';
import {
  LARGEST_TERMINAL,
  type ServerFrame,
  type TerminalLogin,
  type TerminalTarget,
} from '@contract/sessions/terminal';
import type { Context } from '../../engine/requests/context';
import { forbidden, Refusal, refusal, unavailable } from '../../engine/requests/errors';
import { integer, secret, text } from '../../engine/fields/scalars';
import { parseFields } from '../../engine/records/input';
import { type Connection, defineOperation } from '../../engine/requests/route';
import { signedIn } from '../../engine/requests/rules';
import { type UserValues, userValues } from '../../engine/records/operationLog';
import type { Stored } from '../../engine/models/tables';
import { isDiskFull } from '../../storage/disk';
import { findReferenced, referenced } from '../common/beyondScope';
import { HostFailure } from '../hosts/failure';
import { type Login, loginFor } from '../hosts/logins';
import { accessTo, approvalToConnect } from '../permissions/access';
import { settingsOf } from '../settings/values';
import { askForConfirmation, awaitConfirmation, type StillHeld, whyNotApproved } from '../tickets/confirmations';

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

const START_FIELDS = { systemUser: text({ max: 36 }), username: text({ max: 128 }), password: secret({ max: 512 }) };

/** Leave for one person to connect to one asset as one system user. */
export interface Pass {
  /** In the asset's organisation, whichever one the browser tab is in. */
  context: Context;
  asset: Stored<'assets'>;
  systemUser: Stored<'systemUsers'>;
  login: Login;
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

export const sendFrame = (connection: Connection, frame: ServerFrame): void => connection.send(frame);

/** Refuses with the reason. An asset that no rule joins to the caller is as absent as one that does not exist. */
function grantedLogins(context: Context, assetId: string): GrantedLogin[] {
  const { logins, obstacles } = accessTo(context, context.caller.id, assetId);
  if (obstacles.some(({ reason }) => reason === 'noRule'))
    throw refusal(404, 'object_does_not_exist', context.t('obstacle.noRule'));
  if (obstacles[0]) throw forbidden(context.t(`obstacle.${obstacles[0].reason}`));
  return logins;
}

/** The flags of what the pass still lets its holder do: none once the grant is gone. */
export function remainingActions({ asset, systemUser }: Pass, context: Context): number {
  const { logins } = accessTo(context, context.caller.id, asset.id);
  return logins.find((login) => login.systemUser.id === systemUser.id)?.actions ?? 0;
}

/** Why a connection has to end now, if it does. */
export function lapseOf(pass: Pass, lastActive: number): 'revoked' | 'idle' | undefined {
  return pass.context.transaction((now) => {
    if (remainingActions(pass, now) === 0) return 'revoked';
    return now.request.time - lastActive > settingsOf(now).SECURITY_MAX_IDLE_TIME * 60_000 ? 'idle' : undefined;
  });
}

function passFor(context: Context, { systemUser: { id } }: GrantedLogin): Pass {
  const asset = referenced(context, 'assets', context.parameter('asset'));
  const home = context.within(asset.org_id);
  const systemUser = home.records('systemUsers').get(id);
  return { context: home, asset, systemUser, login: loginFor(home, asset, systemUser, context.caller.username) };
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
      const pass = passFor(context, granted);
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

function choose(context: Context, start: Json): Pass {
  const { systemUser: wanted, username, password } = parseFields(START_FIELDS, start, context);
  const logins = grantedLogins(context, context.parameter('asset'));
  const granted = wanted
    ? logins.find(({ systemUser }) => systemUser.id === wanted)
    : (logins.find(({ systemUser }) => systemUser.protocol === 'ssh') ?? logins[0]);
  if (!granted) throw forbidden(context.t('terminal.otherSystemUser'));
  const cause = whyUnavailable(granted.systemUser.protocol, context);
  if (cause) throw unavailable(cause);
  const pass = passFor(context, granted);
  if (!needsPassword(pass)) return pass;
  // A name that the system user fixes cannot be replaced, or the grant would open every account on the host.
  const name = pass.login.username || username;
  if (!name || !password) throw refusal(400, 'login_required', context.t('terminal.needsLogin'));
  return { ...pass, login: { ...pass.login, username: name, credentials: [{ password }] } };
}

export function namesOf(userIds: readonly string[], context: Context): string {
  return userIds.map((id) => context.describe('users', id)).join(context.t('listSeparator'));
}

async function obtainPass(connection: Connection, context: Context, start: Json): Promise<Pass> {
  const { pass, approval } = context.transaction((now) => {
    const chosen = choose(now, start);
    return { pass: chosen, approval: approvalOf(chosen) };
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
  sendFrame(connection, { type: 'waiting', ticket, message });
  const isStillHeld: StillHeld = (now) => approvalOf({ ...pass, context: now })?.id === approval.id;
  if ((await awaitConfirmation(pass.context, ticket, isStillHeld, { disconnected: connection.closed })) !== 'approved')
    throw forbidden(context.t('terminal.loginNotApproved', { cause: whyNotApproved(context, ticket) }));
  // The grant may have ended, or the account changed, during the wait.
  const current = context.transaction((now) => choose(now, { ...(start as object), systemUser: pass.systemUser.id }));
  if (current.login.username !== username) throw forbidden(context.t('terminal.accountChanged'));
  return current;
}

/** The words for a failure that is the host's or the caller's. Anything else is a fault of ours, and is thrown on. */
export function explain(error: unknown): string {
  if (error instanceof Refusal) return serverMessage(error.body) ?? errorText(error.body);
  if (error instanceof HostFailure) return error.message;
  throw error;
}

/**
 * Waits for the browser's first frame, checks the grant and any approval, and hands over to `work`. The message that
 * it returns, or the reason for a failure, is the socket's last frame.
 */
export async function serveAdmitted(
  connection: Connection,
  context: Context,
  work: (pass: Pass, start: Json, signal: AbortSignal) => Promise<string>,
): Promise<void> {
  const finished = new AbortController();
  const signal = AbortSignal.any([connection.closed, context.services.background.signal, finished.signal]);
  // Each request to the host listens to it, and a folder full of links makes many at once.
  setMaxListeners(0, signal);
  const start = await new Promise<Json | undefined>((resolve) => {
    connection.onMessage(resolve);
    signal.addEventListener('abort', () => resolve(undefined));
  });
  if (start === undefined) return;
  const { id } = context.caller;
  const count = (change: number): number => {
    const open = (openConnections.get(id) ?? 0) + change;
    if (open > 0) openConnections.set(id, open);
    else openConnections.delete(id);
    return open;
  };
  try {
    const message =
      count(1) > MOST_CONNECTIONS_OF_A_USER
        ? context.t('terminal.tooMany', { max: MOST_CONNECTIONS_OF_A_USER })
        : await obtainPass(connection, context, start)
            .then((pass) => work(pass, start, signal))
            .catch((error: unknown) => {
              if (signal.aborted) return '';
              return isDiskFull(error) ? context.t('terminal.diskFull') : explain(error);
            });
    sendFrame(connection, { type: 'ended', message });
    connection.close();
  } finally {
    count(-1);
    // Drops the connection to the host.
    finished.abort();
  }
}
