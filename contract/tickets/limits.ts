export const HOUR = 60 * 60 * 1000;

/** `long` asks for a reason when the access would end more than a week from now. */
export const REASON_RULES = ['always', 'long', 'never'] as const;

/** What a flow demands of a request. */
export type RequestLimits = {
  /** Zero for no limit. */
  longest_hours: number;
  needs_reason: (typeof REASON_RULES)[number];
};

export const DEFAULT_LIMITS: RequestLimits = { longest_hours: 30 * 24, needs_reason: 'long' };
export const NO_LIMITS: RequestLimits = { longest_hours: 0, needs_reason: 'never' };

const WEEK = 7 * 24 * HOUR;
/** The applicant's clock may run ahead of the server's. */
const SLACK = 5 * 60 * 1000;

/** Time that has already passed gives no access, and does not count. */
export function isTooLong({ longest_hours }: RequestLimits, start: number, end: number, now: number): boolean {
  return longest_hours > 0 && end - Math.max(start, now) > longest_hours * HOUR;
}

export function needsReason({ needs_reason }: RequestLimits, end: number, now: number): boolean {
  return needs_reason === 'always' || (needs_reason === 'long' && end - now > WEEK + SLACK);
}
