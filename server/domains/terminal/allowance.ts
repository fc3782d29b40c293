import type { Named } from '@contract/endpoints/sessions';
import type { Stored, Values } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { findReferenced } from '../common/beyondScope';
import { accessTo } from '../permissions/access';
import type { Allowance } from '../sessions/allowance';

function approversOf({ process_map }: Stored<'tickets'>): Named[] {
  return process_map.flatMap(({ state, decided }) =>
    state === 'approved' && decided ? [{ id: decided.by, name: decided.name }] : [],
  );
}

/** What lets a session begin, under the names of now. `heldBy` are the tickets that its connection waited for. */
export function allowanceOf(context: Context, session: Values<'sessions'>, heldBy: readonly string[]): Allowance {
  const { user_id = '', asset_id = '', system_user_id } = session;
  const login = accessTo(context, user_id, asset_id).logins.find(({ systemUser }) => systemUser.id === system_user_id);
  const grants = login?.grants.map(({ id, name }) => ({ id, name })) ?? [];
  // A grant that was asked for has the id of its ticket.
  const tickets = [...grants.map(({ id }) => id), ...heldBy]
    .flatMap((id) => findReferenced(context, 'tickets', id) ?? [])
    .filter(({ state, org_id }) => state === 'approved' && org_id === context.organisationId);
  const approvers = new Map(tickets.flatMap(approversOf).map((approver) => [approver.id, approver]));
  return { grants, tickets: tickets.map(({ id, title }) => ({ id, name: title })), approvers: [...approvers.values()] };
}
