import type { Duty } from '@contract/identity/leaving';
import type { Context } from '../../engine/requests/context';
import { announce } from '../../engine/work/events';
import { ownOrganisationsOf } from '../identity/membership';
import { rightsOver } from '../identity/userState';

const REVIEWERS = {
  assetLoginRuleReviewers: 'assetLoginRules',
  commandRuleReviewers: 'commandRules',
  loginRuleReviewers: 'loginRules',
} as const;

interface Seat {
  table: keyof typeof REVIEWERS;
  rule: string;
  /** Whose sign-ins a login rule holds. */
  subject?: string;
}

/** A login rule counts in its user's own organisation, and for an admin who may edit it. */
function loginSeatsOf(user: string, home: Context): Seat[] {
  return home
    .records('loginRuleReviewers')
    .all({ user })
    .flatMap(({ rule }): Seat[] => {
      const subject = home.lookup('users', home.lookup('loginRules', rule)?.user ?? '');
      if (!subject || subject.id === user || ownOrganisationsOf(home, subject.id)[0] !== home.organisationId) return [];
      const isEditable = rightsOver(home.caller, subject, home) === 'all';
      return isEditable ? [{ table: 'loginRuleReviewers', rule, subject: subject.id }] : [];
    });
}

function seatsOf(user: string, home: Context): Seat[] {
  const seats = (['assetLoginRuleReviewers', 'commandRuleReviewers'] as const).flatMap((table) =>
    home
      .records(table)
      .all({ user })
      .map(({ rule }): Seat => ({ table, rule })),
  );
  return [...seats, ...loginSeatsOf(user, home)];
}

export function dutiesIn(userId: string, home: Context): Duty[] {
  const duties = seatsOf(userId, home).map(({ table, rule }): Duty => ({
    kind: 'rule',
    name: home.describe(REVIEWERS[table], rule),
  }));
  announce(home, 'dutiesSought', { userId, duties });
  return duties;
}

export function handOver(userId: string, successorId: string, home: Context): void {
  for (const { table, rule, subject } of seatsOf(userId, home)) {
    const reviewers = home.records(table);
    // Nobody reviews their own sign-ins.
    if (subject !== successorId) reviewers.create({ rule, user: successorId });
    reviewers.removeAll(reviewers.all({ rule, user: userId }));
  }
  announce(home, 'handingOver', { userId, successorId });
}
