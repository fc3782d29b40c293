import type { ChoiceValue } from '@contract/api/metadata';
import { hasService, isLicensed } from '@contract/settings/publicSettings';
import type { FieldOf } from '@kit/form/definition';
import { choicesFrom } from '@kit/form/inputs/choiceInputs';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { userPicker } from './pickers';

type Reviewed<Action> = { action: Action; reviewers: string[] };

/** A rule's `action` and `reviewers`. The action that asks for approval is offered where tickets can carry it. */
export function approvalFields<const Action extends ChoiceValue>(
  approval: Action,
  initial: Action,
): FieldOf<Reviewed<Action>>[];
export function approvalFields(approval: ChoiceValue, initial: ChoiceValue): FieldOf<Reviewed<ChoiceValue>>[] {
  const input = choicesFrom((announced, { viewer: { settings } }, t) => [
    ...announced.filter(({ value }) => value !== approval),
    ...(isLicensed(settings) && hasService(settings, 'tickets')
      ? [{ value: approval, display_name: t('askForApproval') }]
      : []),
  ]);
  return [
    { field: 'action', input, initial, affects: (action) => (action === approval ? {} : { reviewers: [] }) },
    {
      field: 'reviewers',
      input: pickMany(userPicker),
      initial: [],
      required: true,
      when: ({ values }) => values.action === approval,
    },
  ];
}
