import type { AnyRow, FieldHolding, FieldPath } from '@contract/api/fieldPaths';
import type { ResourceName, RowOf } from '@contract/endpoints';
import { membersIn, valueText } from '@contract/api/json';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';
import type { Write } from '../consequences/writes';
import type { ShownRecord } from './record';

/** For more records than this, reading all of the links takes less than asking about each. */
const MOST_ASKED_SINGLY = 20;

/** How members are added to a record, and taken from it. */
export interface Relation<Item = AnyRow> {
  add(ids: readonly string[], owner: ShownRecord<Item>, send: Send): Promise<unknown>;
  remove(id: string, owner: ShownRecord<Item>, send: Send): Promise<unknown>;
  /** The members, or at least those among `ids`. It is needed where no field of the record lists them. */
  members?(ids: readonly string[], owner: ShownRecord<Item>, send: Send): Promise<string[]>;
}

/** Through a relation endpoint, whose rows hold the owner under `own` and the member under `other`. */
export function throughLinks<Name extends ResourceName>(
  resource: Name,
  own: FieldPath<RowOf<Name>>,
  other: FieldPath<RowOf<Name>>,
): Relation;
export function throughLinks(resource: ResourceName, own: string, other: string): Relation {
  return {
    add: (ids, owner, send) =>
      send(resourceApi(resource).createMany, { body: ids.map((id) => ({ [own]: owner.id, [other]: id })) }),
    remove: (id, owner, send) =>
      send(resourceApi(resource).removeMatching, { match: { [own]: owner.id, [other]: id } }),
    async members(ids, owner, send) {
      const queries = ids.length <= MOST_ASKED_SINGLY ? ids.map((id) => ({ [other]: id })) : [{}];
      const pages = await Promise.all(
        queries.map((query) => send(resourceApi(resource).list, { parameters: { [own]: owner.id, ...query } })),
      );
      return pages.flatMap(({ results }) => results.map((link) => valueText(link[other])));
    },
  };
}

/** By sending the whole new list. It is read again first, so that somebody else's addition is not undone. */
export function throughField<Item = AnyRow>(field: NoInfer<FieldHolding<Item, string[]>>): Relation<Item>;
export function throughField(field: string): Relation {
  const rewrite = async (
    { source, id }: ShownRecord,
    send: Send,
    change: (members: string[]) => string[],
  ): Promise<unknown> => {
    const { get, patch } = resourceApi(source.resource);
    const address = { parameters: source.parameters, id };
    const members = membersIn(await send(get, address), field);
    return send(patch, { ...address, body: { [field]: change(members) } });
  };
  return {
    add: (ids, owner, send) => rewrite(owner, send, (members) => [...new Set([...members, ...ids])]),
    remove: (id, owner, send) => rewrite(owner, send, (members) => members.filter((member) => member !== id)),
  };
}

/** For a preview: members join the list in one of the record's fields, or leave it. */
export function memberWrite({ source, record }: ShownRecord, change: Pick<Write, 'added' | 'removed'>): Write {
  return { kind: 'update', resource: source.resource, record, ...change };
}
