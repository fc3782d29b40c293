import { MessageBar, MessageBarBody } from '@fluentui/react-components';
import { type ReactNode, useMemo, useRef } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { FieldMap } from '@contract/api/metadata';
import type { RequestType, TicketRow } from '@contract/tickets/tickets';
import type { ServerZone } from '@contract/time/zones';
import type { FieldOf, FormDefinition } from '@kit/form/definition';
import { nest } from '@kit/form/fields';
import { FormLayout } from '@kit/form/FormLayout';
import { choicesFrom } from '@kit/form/inputs/choiceInputs';
import { useForm } from '@kit/form/useForm';
import { PageFrame, useGoBack } from '@kit/ui/PageFrame';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { useMetadata, useRecord } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { pathOf, source } from '../ticket';
import { doubtAboutTime, faultOfTime, instantOf } from '../times';
import { type EarlierPicks, PICKED, useEarlierPicks } from './earlierPicks';

const WEEK = 7 * 24 * 60 * 60 * 1000;
const NO_EARLIER_PICKS: EarlierPicks[] = [];

/** The fields that say what is asked for. `labels` names what an earlier ticket picked. */
export type RequestFields = (labels: ReadonlyMap<string, string>) => FieldOf<TicketRow>[];

interface RequestProps {
  type: RequestType;
  ownFields: RequestFields;
}

/** For a change that makes the earlier picks meaningless. */
export const noPicks = Object.fromEntries(Object.keys(PICKED).map((name) => [`meta.${name}`, []]));

/** Asking again starts now, and lasts as long as before. */
function definitionFor(
  ownFields: RequestFields,
  earlier: TicketRow | undefined,
  picks: readonly EarlierPicks[],
  zone: ServerZone | undefined,
): FormDefinition<TicketRow> {
  const instant = (value: string | null | undefined): number => instantOf(value, zone);
  const duration = instant(earlier?.meta.apply_date_expired) - instant(earlier?.meta.apply_date_start) || WEEK;
  const fromNow = (later: number) => (): string => new Date(Date.now() + later).toISOString();
  const organisation: FieldOf<TicketRow> = {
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
          ...ownFields(new Map(picks.flatMap(({ remaining }) => [...remaining]))),
          {
            field: 'meta.apply_date_start',
            title: 'tickets:from',
            initial: fromNow(0),
            hint: ({ values, viewer }) => doubtAboutTime(values['meta.apply_date_start'], viewer),
            validate: (start, { viewer }) => faultOfTime(start, viewer),
          },
          {
            field: 'meta.apply_date_expired',
            title: 'tickets:until',
            initial: fromNow(duration),
            hint: ({ values, viewer }) => doubtAboutTime(values['meta.apply_date_expired'], viewer),
            validate: (end, { values, viewer }) =>
              instant(end) <= instant(values['meta.apply_date_start']) ? 'range.invalid' : faultOfTime(end, viewer),
          },
        ],
      },
    ],
  };
}

interface FormProps extends RequestProps {
  fields: FieldMap;
  earlier?: TicketRow;
  picks?: readonly EarlierPicks[];
}

function RequestForm({ type, ownFields, fields, earlier, picks = NO_EARLIER_PICKS }: FormProps): ReactNode {
  const { send, catalogue, navigate, notify, viewer, t } = useTools();
  const { zone } = viewer;
  const goBack = useGoBack();
  const isLeaving = useRef(false);
  const definition = useMemo(() => definitionFor(ownFields, earlier, picks, zone), [ownFields, earlier, picks, zone]);
  const undated = { apply_date_start: undefined, apply_date_expired: undefined };
  const kept = Object.fromEntries(picks.map(({ field, remaining }) => [field, [...remaining.keys()]]));
  const form = useForm({
    definition,
    fields,
    template: earlier && { ...earlier, meta: { ...earlier.meta, ...undated, ...kept } },
  });
  const save = (): Promise<boolean> =>
    form.submit(async (values) => {
      // A core picks the approval flow by the request's organisation, not by the body's.
      const query = { type, oid: values.org_id ?? '' };
      const ticket = await send(operationApi('openTicket'), { parameters: query, body: { ...nest(values), type } });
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

/** Leaves out what has been deleted since the earlier ticket, and says so. */
function RepeatedRequest(props: FormProps & { earlier: TicketRow }): ReactNode {
  const { t } = useTools();
  const { data: picks, error, refetch } = useEarlierPicks(props.earlier);
  if (!picks) return error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />;
  const gone = picks.filter(({ goneCount }) => goneCount > 0);
  return (
    <>
      {gone.length > 0 && (
        <MessageBar intent="warning" layout="multiline" role="status">
          <MessageBarBody>
            {gone.map(({ field, goneCount: count, goneNames }) => {
              const names = goneNames.join(', ');
              const which = goneNames.length > count ? t('tickets:gone.among', { names }) : names;
              return <div key={field}>{t(`tickets:gone.${field}`, { count, names: which })}</div>;
            })}
          </MessageBarBody>
        </MessageBar>
      )}
      <RequestForm {...props} picks={picks} />
    </>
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
    if (!againId || !earlier.data) return <RequestForm {...props} fields={fields} />;
    return <RepeatedRequest key={againId} {...props} fields={fields} earlier={earlier.data} />;
  };
  return <PageFrame>{content()}</PageFrame>;
}
