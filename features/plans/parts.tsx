import { PlayRegular } from '@fluentui/react-icons/svg/play';
import type { ReactNode } from 'react';
import type { ResourceName } from '@contract/endpoints';
import { problemField, taskAction } from '@features/jobs/public';
import { type Action, notInRoot } from '@kit/actions/action';
import type { FormDefinition, FormField, FormState } from '@kit/form/definition';
import type { Column } from '@kit/list/definition';
import { DisplayValue, Empty, markWhenTrue } from '@kit/values/basicFormatters';
import type { FormatterProps, ShownField } from '@kit/values/formatter';
import { resourceApi } from '@store/resourceApi';

/** Starts a run by creating it. `field` is where the run names its plan or task. */
export function runNow(runs: ResourceName, field: 'plan' | 'task'): Action {
  return taskAction({
    id: 'run',
    title: 'plans:runNow',
    icon: <PlayRegular />,
    target: 'one',
    blocked: notInRoot,
    start: ({ send, row }) => send(resourceApi(runs).create, { body: { [field]: row.id } }),
  });
}

export const scheduleColumns: Column[] = [
  { field: 'is_periodic', cell: markWhenTrue('good'), width: 100 },
  { field: 'periodic_display', width: 140 },
  { ...problemField, width: 160 },
];

function WhenPeriodic(props: FormatterProps): ReactNode {
  return props.row.is_periodic ? <DisplayValue {...props} /> : <Empty />;
}

export const scheduleFacts: ShownField[] = [
  ...['crontab', 'interval'].map((field) => ({ field, cell: WhenPeriodic })),
  problemField,
];

const isCustom = ({ values }: Pick<FormState, 'values'>): boolean => values.password_strategy === 'custom';

/** The strategy, then either the password or the rules for a random one. */
export function passwordFields(
  rules: readonly string[],
  applies: (state: FormState) => boolean = () => true,
): FormField[] {
  return [
    { field: 'password_strategy', initial: 'custom', when: applies },
    { field: 'password', required: true, when: (state) => applies(state) && isCustom(state) },
    ...rules.map((rule) => ({
      field: `password_rules.${rule}`,
      when: (state: FormState) => applies(state) && !isCustom(state),
      ...(rule === 'length' && { initial: 30, required: true }),
    })),
  ];
}

export const withoutUnusedRules: FormDefinition['toPayload'] = (values, state) =>
  Object.fromEntries(
    Object.entries(values).filter(([field]) => !isCustom(state) || !field.startsWith('password_rules')),
  );
