import { type ReactNode, useMemo, useRef } from 'react';
import { useSearchParams } from 'react-router-dom';
import { parseWireTime } from '@contract/datetime';
import { textOf, textsOf } from '@contract/json';
import type { FieldMap } from '@contract/metadata';
import type { RequestType, TicketRow } from '@contract/tickets';
import type { FormDefinition, FormField } from '@kit/form/definition';
import { nest } from '@kit/form/fields';
import { FormLayout } from '@kit/form/FormLayout';
import { choicesFrom } from '@kit/form/inputs/choiceInputs';
import { useForm } from '@kit/form/useForm';
import { PageFrame, useGoBack } from '@kit/ui/PageFrame';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { useMetadata, useRecord } from '@store/hooks';
import { asTicket, pathOf, source } from '../ticket';

const WEEK = 7 * 24 * 60 * 60 * 1000;
const PICKED = ['apply_assets', 'apply_applications', 'apply_system_users'];

/** The fields that say what is asked for. `labels` names what an earlier ticket picked. */
export type RequestFields = (labels: ReadonlyMap<string, string>) => FormField[];

interface RequestProps {
  type: RequestType;
  ownFields: RequestFields;
}

/** For a change that makes the earlier picks meaningless. */
export const noPicks = Object.fromEntries(PICKED.map((name) => [`meta.${name}`, []]));

const instant = (value: Parameters<typeof textOf>[0]): number => parseWireTime(textOf(value))?.toMillis() ?? NaN;

function labelsOf({ meta }: TicketRow): [string, string][] {
  return PICKED.flatMap((name) => {
    const [ids, names] = [textsOf(meta[name]), textsOf(meta[`${name}_display`])];
    return ids.map((id, index): [string, string] => [id, names[index] ?? id]);
  });
}

/** Asking again starts now, and lasts as long as before. */
function definitionFor(ownFields: RequestFields, earlier: TicketRow | undefined): FormDefinition {
  const duration = instant(earlier?.meta.apply_date_expired) - instant(earlier?.meta.apply_date_start) || WEEK;
  const fromNow = (later: number) => (): string => new Date(Date.now() + later).toISOString();
  const organisation: FormField = {
    field: 'org_id',
    title: 'shell.organisation',
    metadata: { type: 'choice' },
    required: true,
    input: choicesFrom((_, { viewer }) =>
      viewer.profile.user_all_orgs
        .filter(({ is_root: isRoot }) => !isRoot)
        .map(({ id, name }) => ({ value: id, display_name: name })),
    ),
    initial({ viewer }) {
      const own = viewer.profile.user_all_orgs.filter(({ is_root: isRoot }) => !isRoot);
      return (own.find(({ id }) => id === viewer.organisation?.id) ?? own[0])?.id;
    },
    affects: () => noPicks,
  };
  return {
    groups: [
      { title: 'group.basic', fields: ['title', organisation, { field: 'comment', title: 'tickets:reason' }] },
      {
        title: 'tickets:requested',
        fields: [
          ...ownFields(new Map(earlier && labelsOf(earlier))),
          { field: 'meta.apply_date_start', title: 'tickets:from', initial: fromNow(0) },
          {
            field: 'meta.apply_date_expired',
            title: 'tickets:until',
            initial: fromNow(duration),
            validate: (end, { values }) =>
              instant(end) <= instant(values['meta.apply_date_start']) ? 'range.invalid' : undefined,
          },
        ],
      },
    ],
  };
}

function RequestForm(props: RequestProps & { fields: FieldMap; earlier: TicketRow | undefined }): ReactNode {
  const { type, ownFields, fields, earlier } = props;
  const { client, catalogue, navigate, notify, t } = useTools();
  const goBack = useGoBack();
  const isLeaving = useRef(false);
  const definition = useMemo(() => definitionFor(ownFields, earlier), [ownFields, earlier]);
  const undated = { apply_date_start: undefined, apply_date_expired: undefined };
  const form = useForm({
    definition,
    fields,
    template: earlier && { ...earlier, meta: { ...earlier.meta, ...undated } },
  });
  const save = (): Promise<boolean> =>
    form.submit(async (values) => {
      // A core picks the approval flow by the request's organisation, not by the body's.
      const query = { type, oid: textOf(values.org_id) };
      const ticket = await client.call<TicketRow>('openTicket', query, { ...nest(values), type });
      const text = t('tickets:sent', { name: ticket.title });
      notify({ intent: 'success', text, link: { to: pathOf(ticket), text: t('open') } });
      isLeaving.current = true;
      await navigate(catalogue.link('tickets', 'list', { activeTab: 'MyTicketList' }) ?? '/', { replace: true });
    }, 'tickets:sendFailed');
  return (
    <FormLayout
      form={form}
      saveTitle="tickets:send"
      onSave={() => void save()}
      commands={[{ id: 'cancel', title: t('cancel'), run: goBack }]}
      isLeaving={isLeaving}
    />
  );
}

/** `again` in the query names an earlier ticket to start from. */
export function RequestPage(props: RequestProps): ReactNode {
  const againId = useSearchParams()[0].get('again') ?? undefined;
  const metadata = useMetadata({ ...source, parameters: { type: props.type, action: 'open' } });
  const earlier = useRecord(source, againId);
  const content = (): ReactNode => {
    const failed = [metadata, earlier].find(({ error, data }) => error && !data);
    if (failed) return <LoadFailure error={failed.error} onRetry={failed.refetch} />;
    if (!metadata.data || (againId && !earlier.isCurrent)) return <Loading />;
    const fields = metadata.data.actions.POST;
    if (!fields) return <LoadFailure error={{ status: 403 }} onRetry={metadata.refetch} />;
    const ticket = againId && earlier.data ? asTicket(earlier.data) : undefined;
    return <RequestForm key={againId} {...props} fields={fields} earlier={ticket} />;
  };
  return <PageFrame>{content()}</PageFrame>;
}
