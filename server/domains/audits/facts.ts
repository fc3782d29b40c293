import type { JsonObject } from '@contract/api/json';
import type { Condition } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed } from '../../engine/models/derived';
import type { Field } from '../../engine/fields/field';
import { text } from '../../engine/fields/scalars';
import { dictionary } from '../../engine/fields/structures';
import { userLabel, type UserValues } from '../../engine/records/operationLog';
import { sql } from '../../storage/sql';
import { membershipsOf } from '../identity/membership';

/** A bare id, not a reference, so that the entry outlives the record. Empty where no record is known. */
export const loggedId = (): Field<string> => text({ max: 36, filter: true });

/** These go with a log's `user`, which stores the person's name at that time. */
export const userFacts = { username: text({ hidden: true }), user_id: loggedId() };

/** The API's `user` is `Name(username)`. */
export const userOnWire = { user: computed((entry: UserValues) => userLabel(entry)) };

/** These go with a log's `asset` and `system_user`, which store the names at that time. */
export const targetFacts = { asset_id: loggedId(), system_user_id: loggedId() };

export const organisationFacts = {
  org_name: text({ hidden: true, initial: (context) => context.describe('organisations', context.organisationId) }),
};

/** For a log that belongs to no one organisation: the names, by id, of those that its user was in at that time. */
export const membershipFacts = { organisations: dictionary({ hidden: true }) };

export function organisationsOf(context: Context, userId: string | undefined): JsonObject {
  const memberships = userId ? membershipsOf(context, userId) : [];
  return Object.fromEntries(memberships.map(({ org }) => [org, context.describe('organisations', org)]));
}

/** The scope of a log with `membershipFacts`. A quote within a name is escaped, so only a key can match. */
export function whileMember(context: Context): Condition | undefined {
  return context.isRoot ? undefined : sql`instr(organisations, ${`"${context.organisationId}":`})`;
}
