import type { Grant, Person, Target } from '@contract/access/snapshot';

// As much of a record as a table shows and links to. A whole rule may name tens of thousands of assets.

export type NamedPerson = Pick<Person, 'id' | 'name' | 'username'>;
export type NamedTarget = Pick<Target, 'id' | 'kind' | 'name' | 'address'>;
export type NamedGrant = Pick<Grant, 'id' | 'kind' | 'name' | 'actions' | 'starts' | 'ends'>;

export const namedPerson = ({ id, name, username }: NamedPerson): NamedPerson => ({ id, name, username });
export const namedTarget = ({ id, kind, name, address }: Target): NamedTarget => ({ id, kind, name, address });

export function namedGrant({ id, kind, name, actions, starts, ends }: Grant): NamedGrant {
  return { id, kind, name, actions, starts, ends };
}

export const personName = ({ name, username }: NamedPerson): string => `${name}(${username})`;
