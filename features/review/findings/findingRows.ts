import { findingsOf, type GrantSummary, type Lack, type Usage } from '@contract/access/findings';
import type { AccessSnapshot } from '@contract/access/snapshot';
import { type Listing, listingOf } from '../worker/listing';
import { type NamedGrant, namedGrant, type NamedPerson, namedPerson, personName } from '../parts/named';

export interface RuleRow {
  key: string;
  grant: NamedGrant;
  peopleCount: number;
  targetCount: number;
  lacks: Lack[];
}

export interface UnusedRow extends RuleRow {
  person: NamedPerson;
}

export interface FindingRows {
  endingSoon: RuleRow;
  endless: RuleRow;
  pointless: RuleRow;
  unused: UnusedRow;
}

function ruleRowOf({ grant, people, targetCount, lacks }: GrantSummary): RuleRow {
  return { key: grant.id, grant: namedGrant(grant), peopleCount: people.length, targetCount, lacks };
}

const listRules = (summaries: readonly GrantSummary[]): Listing<RuleRow> =>
  listingOf(summaries, {
    rowOf: ruleRowOf,
    fields: {
      rule: ({ grant }) => grant.name,
      people: ({ people }) => people.length,
      targets: ({ targetCount }) => targetCount,
      ends: ({ grant }) => grant.ends,
    },
  });

export function listFindings(
  snapshot: AccessSnapshot,
  usage: Usage,
): { [Name in keyof FindingRows]: Listing<FindingRows[Name]> } {
  const { endingSoon, endless, pointless, unused } = findingsOf(snapshot, usage);
  return {
    endingSoon: listRules(endingSoon),
    endless: listRules(endless),
    pointless: listRules(pointless),
    unused: listingOf(unused, {
      rowOf: ({ person, summary }) => ({
        ...ruleRowOf(summary),
        key: `${summary.grant.id} ${person.id}`,
        person: namedPerson(person),
      }),
      fields: {
        user: ({ person }) => personName(person),
        rule: ({ summary }) => summary.grant.name,
        targets: ({ summary }) => summary.targetCount,
        ends: ({ summary }) => summary.grant.ends,
      },
    }),
  };
}
