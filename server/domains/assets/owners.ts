import type { NodeOwners } from '@contract/endpoints/assets';
import { acrossOrganisations, reference } from '../../engine/fields/relations';
import { list } from '../../engine/fields/structures';
import { defineLink, linkEnd } from '../../engine/models/link';
import type { Stored } from '../../engine/models/tables';
import { isIn } from '../../engine/queries/conditions';
import { parseBody } from '../../engine/records/input';
import { logOperation } from '../../engine/records/operationLog';
import type { Context } from '../../engine/requests/context';
import { invalidField } from '../../engine/requests/errors';
import { defineOperation, type Route } from '../../engine/requests/route';
import { admin } from '../../engine/requests/rules';
import { recheckSoon } from '../../engine/work/system';
import { rolesOf } from '../identity/membership';
import { isValid } from '../identity/userState';
import { lineageOf, type Node } from './nodePaths';
import { nodes } from './nodes';

const fields = { node: linkEnd('nodes'), user: linkEnd('users') };

declare module '../../engine/models/tables' {
  interface Tables {
    nodeOwners: typeof fields;
  }
}

/** The people who answer for the hosts in and below a node. Owning gives no access. */
export const nodeOwners = defineLink('nodeOwners', fields);

/** Owners who can sign in, by their node's key. Few nodes have any, so a request reads them all once. */
export function ownersByKey(organisationId: string, context: Context): Map<string, string[]> {
  return context.remember(`nodeOwners/${organisationId}`, () => {
    const owners = new Map<string, string[]>();
    for (const link of context.within(organisationId).records('nodeOwners').all()) {
      const key = context.lookup('nodes', link.node)?.key;
      const user = context.lookup('users', link.user);
      if (key && user && isValid(user, context)) owners.set(key, [...(owners.get(key) ?? []), user.id]);
    }
    return owners;
  });
}

/** The owners of the node, or else of its nearest ancestor that has any. `except` counts as no owner. */
export function ownersOfNode(node: Pick<Node, 'key' | 'org_id'>, context: Context, except?: string): string[] {
  const owners = ownersByKey(node.org_id, context);
  const levels = lineageOf(node.key).map((key) => (owners.get(key) ?? []).filter((id) => id !== except));
  return levels.findLast((level) => level.length > 0) ?? [];
}

/** The nearest owners of each node that the asset lies in. */
export function ownersOfAsset(asset: Pick<Stored<'assets'>, 'nodes'>, context: Context, except?: string): string[] {
  const places = asset.nodes.flatMap((id) => context.lookup('nodes', id) ?? []);
  return [...new Set(places.flatMap((node) => ownersOfNode(node, context, except)))];
}

const namedOwners = (node: Node, context: Context): string[] =>
  context
    .within(node.org_id)
    .records('nodeOwners')
    .all({ node: node.id })
    .map(({ user }) => user);

/** Replaces a node's own owners, and logs that as a change of the node. */
export function setOwners(node: Node, userIds: readonly string[], context: Context): void {
  const home = context.within(node.org_id);
  const links = home.records('nodeOwners');
  const before = namedOwners(node, context);
  const after = [...new Set(userIds)];
  if (before.length === after.length && before.every((id) => after.includes(id))) return;
  links.erase({ node: node.id });
  for (const user of after) links.insert({ node: node.id, user });
  const names = (ids: string[]): string => ids.map((id) => context.describe('users', id)).join(', ');
  logOperation(home, nodes, 'update', node, { owners: { old: names(before), new: names(after) } });
  recheckSoon(context);
}

export function nodesOwnedBy(userId: string, context: Context): Node[] {
  return context
    .records('nodeOwners')
    .all({ user: userId })
    .map(({ node }) => context.records('nodes').get(node));
}

export function handOverNodes(userId: string, successorId: string, context: Context): void {
  for (const node of nodesOwnedBy(userId, context)) {
    const owners = namedOwners(node, context).map((id) => (id === userId ? successorId : id));
    setOwners(node, owners, context);
  }
}

function presentOwners(node: Node, context: Context): NodeOwners {
  const ancestors = context
    .within(node.org_id)
    .records('nodes')
    .all(isIn('key', lineageOf(node.key).slice(0, -1)));
  const above = ancestors.findLast(({ key }) => ownersByKey(node.org_id, context).has(key));
  const names = (ids: string[]): string[] => ids.map((id) => context.describe('users', id));
  const owners = namedOwners(node, context);
  return {
    owners,
    owners_display: names(owners),
    inherited: above ? { node: above.full_value, owners_display: names(ownersOfNode(above, context)) } : null,
  };
}

const body = { owners: list(acrossOrganisations(reference('users')), { required: true, max: 20 }) };

export const ownerOperations: Route[] = [
  defineOperation('nodeOwners', {
    rule: admin,
    run: (context) => presentOwners(context.records('nodes').get(context.parameter('node')), context),
  }),
  defineOperation('setNodeOwners', {
    rule: admin,
    takes: { body },
    run(context) {
      const node = context.records('nodes').get(context.parameter('node'));
      const { owners } = parseBody(body, context);
      // System admins and auditors belong to every organisation without being listed in it.
      const isOutsider = (id: string): boolean =>
        context.lookup('users', id)?.role === 'User' && rolesOf(context, id, node.org_id).length === 0;
      const outsider = owners.find(isOutsider);
      if (outsider) throw invalidField('owners', context.t('invalid.reference', { value: outsider }));
      setOwners(node, owners, context);
      return presentOwners(node, context);
    },
  }),
];
