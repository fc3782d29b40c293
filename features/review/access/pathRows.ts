import { type AccessPath, PATH_STATES, type PathState, pathsOf } from '@contract/access/paths';
import type { AccessSnapshot } from '@contract/access/snapshot';
import { type Listing, listingOf } from '../worker/listing';
import {
  type NamedGrant,
  namedGrant,
  type NamedPerson,
  namedPerson,
  type NamedTarget,
  namedTarget,
  personName,
} from '../parts/named';

export interface PathRow extends Omit<AccessPath, 'person' | 'grant' | 'target' | 'systemUsers'> {
  key: string;
  person: NamedPerson;
  grant: NamedGrant;
  target: NamedTarget;
  systemUsers: string;
}

const systemUserNames = ({ systemUsers }: AccessPath): string => systemUsers.map(({ name }) => name).join(', ');

export function listPaths(snapshot: AccessSnapshot): { listing: Listing<PathRow>; counts: Map<PathState, number> } {
  const paths = pathsOf(snapshot);
  const counts = new Map<PathState, number>();
  for (const { state } of paths) counts.set(state, (counts.get(state) ?? 0) + 1);
  const listing = listingOf(paths, {
    rowOf: (path, place) => ({
      ...path,
      key: String(place),
      person: namedPerson(path.person),
      grant: namedGrant(path.grant),
      target: namedTarget(path.target),
      systemUsers: systemUserNames(path),
    }),
    fields: {
      state: ({ state }) => PATH_STATES.indexOf(state),
      user: ({ person }) => personName(person),
      group: ({ group }) => group?.name ?? '',
      rule: ({ grant }) => grant.name,
      node: ({ node }) => node?.path ?? '',
      target: ({ target }) => target.name,
      address: ({ target }) => target.address,
      systemUsers: systemUserNames,
      ends: ({ ends }) => ends,
    },
    kindOf: ({ state }) => state,
  });
  return { listing, counts };
}
