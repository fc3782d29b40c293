import { buildUrl } from '@contract/api/http';
import { RESOURCES } from '@contract/endpoints';
import { integer } from '../../engine/fields/scalars';
import { parseFields } from '../../engine/records/input';
import { allOf, anyOf, commaList, type Condition, contains, equals, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { defineOperation, type Route } from '../../engine/requests/route';
import { signedIn } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';

const limit = 10;

/** Matches the search text and any `ids`, within the named organisation if that is one of the caller's own. */
function wanted(
  { caller, request }: Context,
  columns: readonly string[],
  more: readonly (Condition | '' | undefined)[],
): Condition {
  const { search = '', ids } = request.query;
  return allOf([
    caller.role === 'User'
      ? sql`org_id in (select org from organisation_members where user = ${caller.id})`
      : undefined,
    anyOf(columns.map((column) => contains(column, search.trim()))),
    ids ? isIn('id', commaList(ids)) : undefined,
    ...more.map((condition) => condition || undefined),
  ]);
}

/** They let anyone name what they ask for, and show no more of it than that needs. */
export const suggestionRoutes: Route[] = [
  defineOperation('suggestSystemUsers', {
    rule: signedIn,
    run(context) {
      const { protocol, protocol__in: protocols = protocol } = context.request.query;
      return context
        .records('systemUsers')
        .all(wanted(context, ['name', 'username'], [protocols && isIn('protocol', commaList(protocols))]), { limit })
        .map((user) => ({ id: user.id, name: user.name, username: user.username, protocol: user.protocol }));
    },
  }),
  defineOperation('browseAssets', {
    rule: signedIn,
    run(context) {
      const { offset = 0 } = parseFields({ offset: integer() }, { offset: context.request.query.offset ?? 0 }, context);
      const assets = context.records('assets');
      const matches = wanted(context, ['hostname'], []);
      const count = assets.count(matches);
      const page = assets.all(matches, { limit, offset });
      const { search, oid } = context.request.query;
      const next = buildUrl(RESOURCES.requestableAssets.path, { search, oid, offset: offset + limit });
      return {
        count,
        next: offset + limit < count ? next : null,
        results: page.map(({ id, hostname, protocols }) => ({ id, hostname, protocols })),
      };
    },
  }),
  defineOperation('suggestApplications', {
    rule: signedIn,
    run(context) {
      const { category, type } = context.request.query;
      const kind = [category && equals('category', category), type && equals('type', type)];
      return context
        .records('applications')
        .all(wanted(context, ['name'], kind), { limit })
        .map((found) => ({ id: found.id, name: found.name, category: found.category, type: found.type }));
    },
  }),
];
