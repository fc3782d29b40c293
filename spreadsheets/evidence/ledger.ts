import type { AccessSnapshot, Person, Target } from '@contract/access/snapshot';
import { Holdings } from '@contract/access/holdings';
import type { Login } from '@contract/access/verdict';
import { reviewedActionsOf } from '@contract/access/grants';
import { sortedByName } from '@contract/text/names';

export type ListedPerson = Pick<Person, 'id' | 'name' | 'username' | 'mfa'>;
export type ListedTarget = Pick<Target, 'id' | 'name' | 'address'> & { kind: string };

/** What a row says beside its person and its target, as the file words it. */
export type Terms = Record<'systemUser' | 'systemUserId' | 'actions' | 'ends' | 'approval' | 'rules', string>;

/** A row for each of the terms, on each target of some classes. */
export interface Entry {
  classes: readonly number[] | Int32Array;
  terms: readonly Terms[];
}

/** The rows of an evidence file, of either form, without one object for each. */
export interface Ledger {
  people: readonly ListedPerson[];
  /** Targets that are alike to everybody. */
  classes: readonly (readonly ListedTarget[])[];
  /** No class is in two of them. */
  entriesOf(personId: string): readonly Entry[];
}

function termsOf({ systemUser, actions, ends, approval, approvalsByName, grants }: Login): Terms {
  const held = approvalsByName.map(({ name, systemUsernames }) => `${name} (${systemUsernames.join(' ')})`);
  const ruleNames = grants.map(({ name }) => name);
  return {
    systemUser: systemUser.name,
    systemUserId: systemUser.id,
    actions: reviewedActionsOf(actions).join(' '),
    ends: toTheSecond(ends),
    approval: approval?.name ?? held.join(' | '),
    rules: sortedByName(ruleNames, String).join(' | '),
  };
}

/** That is all that a core tells. */
export const toTheSecond = (time: number): string => `${new Date(time).toISOString().slice(0, -'.000Z'.length)}Z`;

export function ledgerOf(snapshot: AccessSnapshot): Ledger {
  const holdings = new Holdings(snapshot);
  const people = new Map(snapshot.people.map((person) => [person.id, person]));
  // Logins that share their list of rules are one login, but for the end of the person's account.
  const worded = new WeakMap<Login['grants'], { ends: number; terms: Terms }>();
  const word = (login: Login): Terms => {
    const known = worded.get(login.grants) ?? { ends: login.ends, terms: termsOf(login) };
    worded.set(login.grants, known);
    return known.ends === login.ends ? known.terms : { ...known.terms, ends: toTheSecond(login.ends) };
  };
  return {
    people: snapshot.people,
    classes: holdings.classes,
    entriesOf(personId) {
      const person = people.get(personId);
      return person ? holdings.of(person).map(({ classes, logins }) => ({ classes, terms: logins.map(word) })) : [];
    },
  };
}
