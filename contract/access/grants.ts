/** What a grant lets people do, as flags. `all` is wider than the sum of the others. */
export const GRANT_ACTION_FLAGS = {
  all: 0b11111111,
  connect: 0b1,
  upload_file: 0b10,
  download_file: 0b100,
  updownload: 0b110,
  clipboard_copy: 0b1000,
  clipboard_paste: 0b10000,
  clipboard_copy_paste: 0b11000,
} as const;

export type GrantAction = keyof typeof GRANT_ACTION_FLAGS;

export const GRANT_ACTIONS = Object.keys(GRANT_ACTION_FLAGS) as GrantAction[];

/** It lies outside `all`. A core has no such action, so on the wire it is the field `allows_forwarding`. */
export const FORWARDING_FLAG = 0b1_0000_0000;

const FLAGS = { ...GRANT_ACTION_FLAGS, port_forwarding: FORWARDING_FLAG };

export function flagsOf(actions: readonly string[]): number {
  return Object.entries(FLAGS).reduce((flags, [action, flag]) => (actions.includes(action) ? flags | flag : flags), 0);
}

export const withForwarding = (flags: number, isAllowed: boolean): number =>
  isAllowed ? flags | FORWARDING_FLAG : flags & ~FORWARDING_FLAG;

/** Every action whose flags are fully held, parents included. */
export function actionsOf(flags: number): GrantAction[] {
  return GRANT_ACTIONS.filter((action) => (flags & GRANT_ACTION_FLAGS[action]) === GRANT_ACTION_FLAGS[action]);
}

const SINGLE_ACTIONS = ['connect', 'upload_file', 'download_file', 'clipboard_copy', 'clipboard_paste'] as const;

/** The held actions, without those that only sum up others. */
export function singleActionsOf(flags: number): (typeof SINGLE_ACTIONS)[number][] {
  return SINGLE_ACTIONS.filter((action) => flags & GRANT_ACTION_FLAGS[action]);
}

/** The same with forwarding, as the access review shows a grant. */
export function reviewedActionsOf(flags: number): ((typeof SINGLE_ACTIONS)[number] | 'port_forwarding')[] {
  return flags & FORWARDING_FLAG ? [...singleActionsOf(flags), 'port_forwarding'] : singleActionsOf(flags);
}

/** A live rule that ends within this many days is about to end. */
export const ENDING_DAYS = 7;

export interface Validity {
  date_start: number;
  date_expired: number;
}

/** When access that holds at `now` ends. A rule that starts before the others end carries it on. */
export function endOfAccess(periods: readonly Validity[], now: number): number | undefined {
  let end = now;
  for (const period of periods.toSorted((left, right) => left.date_start - right.date_start)) {
    if (period.date_start <= end) end = Math.max(end, period.date_expired);
  }
  return end > now ? end : undefined;
}
