import type { ReactNode } from 'react';
import { categoryOf, protocolFor } from '@contract/assets/applications';
import type { Parameters } from '@contract/api/http';
import { hasExtension } from '@contract/settings/publicSettings';
import type { TicketRow } from '@contract/tickets/tickets';
import { actionsField } from '@features/permissions/public';
import type { FormField, FormState } from '@kit/form/definition';
import { choicesFrom } from '@kit/form/inputs/choiceInputs';
import { type Picker, pickerOf } from '@kit/form/inputs/picker';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { SUGGESTION_LABELS } from './earlierPicks';
import { noPicks } from './definition';
import { type RequestFields, RequestPage } from './RequestPage';

/** An applicant may not read the inventory, and is shown ten matches. The embedded server lets them scroll on through hosts. */
function suggested(
  resource: keyof typeof SUGGESTION_LABELS,
  labels: Picker['labels'],
  moreParameters: (state: FormState<TicketRow>) => Parameters = () => ({}),
): Pick<FormField<TicketRow, string, string[]>, 'input' | 'hint'> {
  const isPaged = ({ viewer }: FormState<TicketRow>): boolean =>
    resource === 'assetSuggestions' && hasExtension(viewer.settings, 'requestTerms');
  return {
    hint: (state) => (isPaged(state) ? 'tickets:browseToFind' : 'tickets:typeToFind'),
    input: pickMany<TicketRow>((state) => ({
      ...pickerOf(
        {
          resource: isPaged(state) ? 'requestableAssets' : resource,
          parameters: { oid: state.values.org_id ?? '', ...moreParameters(state) },
        },
        SUGGESTION_LABELS[resource],
      ),
      labels,
    })),
  };
}

const systemUsers = { field: 'meta.apply_system_users', title: 'navigation:systemUsers' } as const;

const assetFields: RequestFields = (labels) => [
  { field: 'meta.apply_assets', title: 'navigation:assets', ...suggested('assetSuggestions', labels) },
  {
    ...systemUsers,
    ...suggested('systemUserSuggestions', labels, () => ({ protocol__in: 'rdp,ssh,vnc,telnet' })),
    hint: 'tickets:systemUsersHint',
  },
  { field: 'meta.apply_actions', title: 'tickets:actions', input: actionsField.input, initial: ['connect'] },
];

const categoryIn = ({ values }: FormState<TicketRow>): string => values['meta.apply_category'] ?? '';
const typeIn = ({ values }: FormState<TicketRow>): string => values['meta.apply_type'] ?? '';
const lacksType = (state: FormState<TicketRow>): boolean => typeIn(state) === '';

const applicationFields: RequestFields = (labels) => [
  { field: 'meta.apply_category', initial: 'db', affects: () => ({ ...noPicks, 'meta.apply_type': null }) },
  {
    field: 'meta.apply_type',
    input: choicesFrom<TicketRow>((types, state) =>
      types.filter(({ value }) => categoryOf(String(value)) === categoryIn(state)),
    ),
    affects: () => noPicks,
  },
  {
    field: 'meta.apply_applications',
    title: 'tickets:applications',
    disabled: lacksType,
    ...suggested('applicationSuggestions', labels, (state) => ({ category: categoryIn(state), type: typeIn(state) })),
  },
  {
    ...systemUsers,
    disabled: lacksType,
    ...suggested('systemUserSuggestions', labels, (state) => ({ protocol: protocolFor(typeIn(state)) })),
    hint: 'tickets:systemUsersHint',
  },
];

export const requestAssets = (): ReactNode => <RequestPage type="apply_asset" ownFields={assetFields} />;

export const requestApplications = (): ReactNode => (
  <RequestPage type="apply_application" ownFields={applicationFields} />
);
