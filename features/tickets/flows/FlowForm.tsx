import { type ReactNode, useMemo, useRef } from 'react';
import { useParams } from 'react-router-dom';
import type { JsonObject } from '@contract/api/json';
import type { FieldMap } from '@contract/api/metadata';
import type { ApprovalLevel, TicketFlowRow } from '@contract/endpoints/tickets';
import { hasExtension } from '@contract/settings/publicSettings';
import { DEFAULT_LIMITS } from '@contract/tickets/limits';
import { type ApprovalStrategy, isRequestType } from '@contract/tickets/tickets';
import { userPicker } from '@features/users/public';
import type { FormDefinition, FormGroup, FormState, FormValues } from '@kit/form/definition';
import { FormLayout } from '@kit/form/FormLayout';
import { choicesFrom } from '@kit/form/inputs/choiceInputs';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { useForm } from '@kit/form/useForm';
import { useFresh } from '@kit/form/useFresh';
import { PageFrame, useGoBack } from '@kit/ui/PageFrame';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { useMetadata, useRecord } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import { levelsOf } from './list';

type Level = 1 | 2;

/** The form has two fields for each level, where the API has a list of rules. */
type FlowValues = Pick<TicketFlowRow, 'type' | 'approval_level' | 'longest_hours' | 'needs_reason'> &
  Record<`owners${Level}`, boolean> &
  Record<`strategy${Level}`, ApprovalStrategy> &
  Record<`assignees${Level}`, string[]>;

const source = { resource: 'ticketFlows' } as const;
const LEVELS = [1, 2] as const;

const approvers = pickMany({ ...userPicker, source: { resource: 'users', parameters: { all: 'true' } } });
const requestTypes = choicesFrom((types) => types.filter(({ value }) => isRequestType(String(value))));

const hasOwners = ({ values, viewer }: FormState<FlowValues>): boolean =>
  values.type === 'apply_asset' && hasExtension(viewer.settings, 'nodeOwners');

function levelGroup(level: Level, fields: FieldMap, stored: ApprovalLevel | undefined): FormGroup<FlowValues> {
  const isUsed = ({ values }: FormState<FlowValues>): boolean => (values.approval_level ?? 0) >= level;
  return {
    title: `tickets:flow.level${level}`,
    fields: [
      {
        field: `owners${level}`,
        title: 'tickets:flow.asksOwners',
        hint: 'tickets:flow.asksOwnersHint',
        metadata: { type: 'boolean' },
        initial: stored?.asks_owners,
        when: (state: FormState<FlowValues>) => isUsed(state) && hasOwners(state),
      },
      {
        field: `strategy${level}`,
        title: 'tickets:strategy',
        metadata: { type: 'choice', choices: fields.rules?.child?.children?.strategy?.choices },
        initial: stored?.strategy ?? 'super_admin',
        when: isUsed,
      },
      {
        field: `assignees${level}`,
        title: 'tickets:approvers',
        hint: 'tickets:flow.anyOne',
        metadata: { type: 'field', required: true },
        input: approvers,
        initial: stored?.assignees_read_only ?? [],
        when: (state: FormState<FlowValues>) => isUsed(state) && state.values[`strategy${level}`] === 'custom_user',
      },
    ],
  };
}

function toPayload(values: FormValues<FlowValues>, state: FormState<FlowValues>): JsonObject {
  const rules = LEVELS.slice(0, values.approval_level ?? 0).map((level) => {
    const strategy = values[`strategy${level}`];
    const assignees = strategy === 'custom_user' ? values[`assignees${level}`] : [];
    return { strategy, assignees, asks_owners: hasOwners(state) ? values[`owners${level}`] : undefined };
  });
  const { type, approval_level, longest_hours, needs_reason } = values;
  return { type, approval_level, longest_hours, needs_reason, rules };
}

function definitionFor(fields: FieldMap, flow: TicketFlowRow | undefined): FormDefinition<FlowValues> {
  const stored = flow ? levelsOf(flow) : [];
  const type = {
    field: 'type',
    input: requestTypes,
    disabled: flow !== undefined,
    hint: 'tickets:flow.scope',
  } as const;
  return {
    groups: [
      { title: 'group.basic', fields: [type, { field: 'approval_level', initial: 1 }] },
      {
        title: 'tickets:flow.limits',
        fields: [
          {
            field: 'longest_hours',
            required: true,
            initial: DEFAULT_LIMITS.longest_hours,
            hint: 'tickets:flow.longestHint',
          },
          { field: 'needs_reason', initial: DEFAULT_LIMITS.needs_reason },
        ],
      },
      ...LEVELS.map((level) => levelGroup(level, fields, stored[level - 1])),
    ],
    toPayload,
  };
}

function FlowForm({ fields, flow }: { fields: FieldMap; flow: TicketFlowRow | undefined }): ReactNode {
  const { send, catalogue, navigate, notify, t } = useTools();
  const goBack = useGoBack();
  const isLeaving = useRef(false);
  const definition = useMemo(() => definitionFor(fields, flow), [fields, flow]);
  const form = useForm({ definition, fields, template: flow });
  const save = (): Promise<boolean> =>
    form.submit(async (body) => {
      const saved = await (flow
        ? send(operationApi('saveTicketFlow'), { parameters: { id: flow.id }, body })
        : send(resourceApi('ticketFlows').create, { body }));
      notify({ intent: 'success', text: t('form.updated', { name: saved.type_display }) });
      isLeaving.current = true;
      await navigate(catalogue.link('tickets', 'list', { activeTab: 'TicketFlow' }) ?? '/', { replace: true });
    }, 'form.updateFailed');
  const commands = [{ id: 'cancel', title: t('cancel'), run: goBack }];
  return <FormLayout form={form} onSave={() => void save()} commands={commands} isLeaving={isLeaving} />;
}

export function FlowFormPage(): ReactNode {
  const { id } = useParams();
  const metadata = useMetadata(source);
  const stored = useRecord(source, id);
  const flow = useFresh(stored);
  const fields = metadata.data?.actions.POST ?? metadata.data?.actions.GET;
  const failed = [metadata, stored].find(({ error }) => error);
  return (
    <PageFrame>
      {fields && (flow || !id) ? (
        <FlowForm fields={fields} flow={flow} />
      ) : failed ? (
        <LoadFailure error={failed.error} onRetry={failed.refetch} />
      ) : (
        <Loading />
      )}
    </PageFrame>
  );
}
