import type { ResourceName } from '@contract/endpoints';
import { textOf, textsOf } from '@contract/api/json';
import type { Client } from '@store/client';
import type { Write } from '../consequences/writes';
import type { ShownRecord } from './record';

/** For more records than this, reading all of the links takes less than asking about each. */
const MOST_ASKED_SINGLY = 20;

/** How members are added to a record, and taken from it. */
export interface Relation {
  add(ids: readonly string[], owner: ShownRecord, client: Client): Promise<unknown>;
  remove(id: string, owner: ShownRecord, client: Client): Promise<unknown>;
  /** The members, or at least those among `ids`. It is needed where no field of the record lists them. */
  members?(ids: readonly string[], owner: ShownRecord, client: Client): Promise<string[]>;
}

/** Through a relation endpoint, whose rows hold the owner under `own` and the member under `other`. */
export function throughLinks(resource: ResourceName, own: string, other: string): Relation {
  return {
    add: (ids, owner, client) =>
      client.create(
        { resource },
        ids.map((id) => ({ [own]: owner.id, [other]: id })),
      ),
    remove: (id, owner, client) => client.removeMatching(resource, { [own]: owner.id, [other]: id }),
    async members(ids, owner, client) {
      const queries = ids.length <= MOST_ASKED_SINGLY ? ids.map((id) => ({ [other]: id })) : [{}];
      const pages = await Promise.all(
        queries.map((query) => client.list({ resource, parameters: { [own]: owner.id, ...query } })),
      );
      return pages.flatMap(({ results }) => results.map((link) => textOf(link[other])));
    },
  };
}

/** By sending the whole new list. It is read again first, so that somebody else's addition is not undone. */
export function throughField(field: string): Relation {
  const rewrite = async (
    { source, id }: ShownRecord,
    client: Client,
    change: (members: string[]) => string[],
  ): Promise<unknown> => client.patch(source, id, { [field]: change(textsOf((await client.get(source, id))[field])) });
  return {
    add: (ids, owner, client) => rewrite(owner, client, (members) => [...new Set([...members, ...ids])]),
    remove: (id, owner, client) => rewrite(owner, client, (members) => members.filter((member) => member !== id)),
  };
}

/** For a preview: members join the list in one of the record's fields, or leave it. */
export function memberWrite({ source, record }: ShownRecord, change: Pick<Write, 'added' | 'removed'>): Write {
  return { kind: 'update', resource: source.resource, record, ...change };
}
