/** What somebody can be responsible for, and so hands over when they leave. */
export const DUTY_KINDS = ['ticket', 'flow', 'rule', 'subscription', 'node', 'review', 'emergency'] as const;

export type Duty = { kind: (typeof DUTY_KINDS)[number]; name: string };
