import type { AnswerOf } from '@contract/endpoints';
import { HOUR, isTooLong, needsReason, NO_LIMITS, type RequestLimits } from '@contract/tickets/limits';
import type { TicketRow } from '@contract/tickets/tickets';
import type { FieldOf, FormDefinition, FormState, UnsentField } from '@kit/form/definition';
import { choicesFrom } from '@kit/form/inputs/choiceInputs';
import type { MessageKey } from '@kit/text/useText';
import type { Viewer } from '@store/viewer';
import { OTHER_PERIOD, periodInput, PERIODS } from '../period';
import { doubtAboutTime, faultOfTime, instantOf } from '../times';
import { PICKED } from './earlierPicks';

/** For a change that makes the earlier picks meaningless. */
export const noPicks = Object.fromEntries(Object.keys(PICKED).map((name) => [`meta.${name}`, []]));

export interface Outset {
  /** How long an earlier ticket asked for. */
  length?: number;
  /** For an extension: when the present access ends. */
  after?: number;
  /** Those of this type of request, for each organisation. */
  limits: AnswerOf<'requestLimits'>;
}

const isoOf = (time: number): string => new Date(time).toISOString();

const startOf = ({ after = 0 }: Outset): number => Math.max(Date.now(), after);

const ownOrganisations = ({ profile }: Viewer): Viewer['profile']['user_all_orgs'] =>
  profile.user_all_orgs.filter(({ is_root: isRoot }) => !isRoot);

const limitsIn = ({ values }: FormState, { limits }: Outset): RequestLimits =>
  limits.find(({ org_id }) => org_id === values.org_id) ?? NO_LIMITS;

/** A chosen length counts from the moment of sending, however long the form was open. */
export function periodIn({ values, viewer }: FormState, outset: Outset): { start: number; end: number } {
  const start = startOf(outset);
  if (typeof values._period === 'number') return { start, end: start + values._period * HOUR };
  const typed = (value: unknown): number => instantOf(typeof value === 'string' ? value : '', viewer.zone);
  return { start: typed(values['meta.apply_date_start']), end: typed(values['meta.apply_date_expired']) };
}

const organisation: FieldOf<TicketRow> = {
  field: 'org_id',
  title: 'shell.organisation',
  metadata: { type: 'choice' },
  required: true,
  when: ({ viewer }) => ownOrganisations(viewer).length !== 1,
  input: choicesFrom((_, { viewer }) =>
    ownOrganisations(viewer).map(({ id, name }) => ({ value: id, display_name: name })),
  ),
  initial({ viewer }) {
    const own = ownOrganisations(viewer);
    return (own.find(({ id }) => id === viewer.organisation?.id) ?? own[0])?.id;
  },
  affects: () => noPicks,
};

function periodFields(outset: Outset): (FieldOf<TicketRow> | UnsentField)[] {
  const { length = HOUR } = outset;
  const isTyped = ({ values }: FormState): boolean => values._period === OTHER_PERIOD;
  const offered = (state: FormState): number[] => {
    const longest = limitsIn(state, outset).longest_hours || Infinity;
    return [...new Set(PERIODS.map((hours) => Math.min(hours, longest)))];
  };
  const faultOfEnd = (state: FormState): MessageKey | undefined => {
    const { start, end } = periodIn(state, outset);
    if (end <= start) return 'range.invalid';
    if (isTooLong(limitsIn(state, outset), start, end, Date.now())) return 'tickets:period.tooLong';
    return faultOfTime(isoOf(end), state.viewer);
  };
  return [
    {
      field: '_period',
      isLocal: true,
      title: 'tickets:period',
      metadata: { type: 'choice', required: true },
      input: periodInput(offered, 'tickets:period.other'),
      initial: (state) => offered(state).find((hours) => hours * HOUR === length) ?? OTHER_PERIOD,
      hint(state) {
        if (isTyped(state)) return undefined;
        const doubt = doubtAboutTime(isoOf(periodIn(state, outset).end), state.viewer);
        return doubt ?? (outset.after ? 'tickets:period.fromEnd' : 'tickets:period.fromSending');
      },
      validate: (_, state) =>
        isTyped(state) ? undefined : (faultOfTime(isoOf(startOf(outset)), state.viewer) ?? faultOfEnd(state)),
    },
    {
      field: 'meta.apply_date_start',
      title: 'tickets:from',
      when: isTyped,
      initial: () => isoOf(startOf(outset)),
      hint: ({ values, viewer }) => doubtAboutTime(values['meta.apply_date_start'], viewer),
      validate: (start, { viewer }) => faultOfTime(start, viewer),
    },
    {
      field: 'meta.apply_date_expired',
      title: 'tickets:until',
      when: isTyped,
      initial: () => isoOf(startOf(outset) + length),
      hint: ({ values, viewer }) => doubtAboutTime(values['meta.apply_date_expired'], viewer),
      validate: (_, state) => faultOfEnd(state),
    },
  ];
}

export function definitionFor(targets: FieldOf<TicketRow>[], outset: Outset): FormDefinition<TicketRow> {
  const reason: FieldOf<TicketRow> = {
    field: 'comment',
    title: 'tickets:reason',
    required: (state) => needsReason(limitsIn(state, outset), periodIn(state, outset).end, Date.now()),
  };
  return {
    groups: [
      { title: 'tickets:group.what', fields: [organisation, ...targets] },
      { title: 'tickets:group.howLong', fields: periodFields(outset) },
      { title: 'tickets:group.why', fields: [reason, { field: 'title', required: false, hint: 'tickets:titleHint' }] },
    ],
  };
}
