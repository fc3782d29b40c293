import { PlayRegular } from '@fluentui/react-icons/svg/play';
import type { ReactNode } from 'react';
import type { Identified, Scheduled } from '@contract/endpoints/common';
import type { PlanRow } from '@contract/endpoints/jobs';
import { problemField, taskAction } from '@features/jobs/public';
import { type Action, notInRoot } from '@kit/actions/action';
import type { FieldOf, FormDefinition, FormState } from '@kit/form/definition';
import type { Column } from '@kit/list/definition';
import { DisplayValue, Empty, markWhenTrue } from '@kit/values/basicFormatters';
import type { FormatterProps, ShownField } from '@kit/values/formatter';
import { resourceApi } from '@store/resourceApi';

type Plan = PlanRow & { password?: string };

/** Starts a run by creating it. `field` is where the run names its plan or task. */
export function runNow(
  runs: 'assetPlanExecutions' | 'appPlanExecutions' | 'gatheringExecutions',
  field: 'plan' | 'task',
): Action<Identified> {
  return taskAction<Identified>({
    id: 'run',
    title: 'plans:runNow',
    icon: <PlayRegular />,
    target: 'one',
    blocked: notInRoot,
    start: ({ send, row }) => send(resourceApi(runs).create, { body: { [field]: row.id } }),
  });
}

export const scheduleColumns: Column<Scheduled>[] = [
  { field: 'is_periodic', cell: markWhenTrue('good') },
  { field: 'periodic_display' },
  problemField,
];

function WhenPeriodic(props: FormatterProps<Scheduled>): ReactNode {
  return props.row.is_periodic ? <DisplayValue {...props} /> : <Empty />;
}

export const scheduleFacts: ShownField<Scheduled>[] = [
  ...(['crontab', 'interval'] as const).map((field) => ({ field, cell: WhenPeriodic })),
  problemField,
];

const isCustom = ({ values }: Pick<FormState<Plan>, 'values'>): boolean => values.password_strategy === 'custom';

/** An asset plan can leave passwords alone. */
const changesPassword = ({ values }: FormState<Plan & { is_password?: boolean }>): boolean =>
  values.is_password !== false;

/** The strategy, then either the password or the rules for a random one. */
export function passwordFields(rules: readonly (keyof Plan['password_rules'])[]): FieldOf<Plan>[] {
  return [
    { field: 'password_strategy', initial: 'custom', when: changesPassword },
    { field: 'password', required: true, when: (state) => changesPassword(state) && isCustom(state) },
    ...rules.map((rule): FieldOf<Plan> => ({
      field: `password_rules.${rule}`,
      when: (state: FormState<Plan>) => changesPassword(state) && !isCustom(state),
      ...(rule === 'length' && { initial: 30, required: true }),
    })),
  ];
}

export const withoutUnusedRules: FormDefinition<Plan>['toPayload'] = (values, state) =>
  Object.fromEntries(
    Object.entries(values).filter(([field]) => !isCustom(state) || !field.startsWith('password_rules')),
  );
