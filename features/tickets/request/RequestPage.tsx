import { MessageBar, MessageBarBody } from '@fluentui/react-components';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { FieldMap } from '@contract/api/metadata';
import { nameOf } from '@contract/endpoints';
import { hasExtension } from '@contract/settings/publicSettings';
import type { RequestType, TicketRow } from '@contract/tickets/tickets';
import type { FieldOf, FormValues } from '@kit/form/definition';
import { nest } from '@kit/form/fields';
import { FormLayout } from '@kit/form/FormLayout';
import { useForm } from '@kit/form/useForm';
import { PageFrame, useGoBack } from '@kit/ui/PageFrame';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { type Tools, useTools } from '@kit/ui/useTools';
import { useMetadata, useOperation, useRecord, useViewer } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import { pathOf, source } from '../ticket';
import { instantOf } from '../times';
import { definitionFor, type Outset, periodIn } from './definition';
import { type Earlier, type EarlierPicks, PICKED, useEarlierPicks } from './earlierPicks';

/** The fields that say what is asked for. `labels` names what an earlier ticket picked. */
export type RequestFields = (labels: ReadonlyMap<string, string>) => FieldOf<TicketRow>[];

interface RequestProps {
  type: RequestType;
  ownFields: RequestFields;
}

interface FormProps extends RequestProps {
  fields: FieldMap;
  outset: Outset;
  earlier?: Earlier;
  picks?: readonly EarlierPicks[];
}

/** For a request that was given none. */
async function titleFor(values: FormValues<TicketRow>, { send, t }: Tools): Promise<string> {
  const field = values['meta.apply_assets'] ? 'apply_assets' : 'apply_applications';
  const [first, ...others] = values[`meta.${field}`] ?? [];
  const resource = PICKED[field];
  const { results } = await send(resourceApi(resource).list, { parameters: { oid: values.org_id ?? '', ids: first } });
  const name = nameOf(resource, results.find(({ id }) => id === first) ?? {});
  return others.length > 0
    ? t('tickets:titleOfMany', { name, number: others.length })
    : t('tickets:titleOfOne', { name });
}

function RequestForm({ type, ownFields, fields, outset, earlier, picks = [] }: FormProps): ReactNode {
  const tools = useTools();
  const { send, catalogue, navigate, notify, t } = tools;
  const goBack = useGoBack();
  const isLeaving = useRef(false);
  const [labels] = useState(() => new Map(picks.flatMap(({ remaining }) => [...remaining])));
  const definition = useMemo(() => definitionFor(ownFields(labels), outset), [ownFields, labels, outset]);
  const undated = { apply_date_start: undefined, apply_date_expired: undefined };
  const kept = Object.fromEntries(picks.map(({ field, remaining }) => [field, [...remaining.keys()]]));
  const form = useForm({
    definition,
    fields,
    template: earlier && { ...earlier, meta: { ...earlier.meta, ...undated, ...kept } },
  });
  const save = (): Promise<boolean> =>
    form.submit(async (values) => {
      const title = values.title?.trim() || (await titleFor(values, tools));
      const { start, end } = periodIn(form.state, outset);
      const body = nest({
        ...values,
        title,
        type,
        'meta.apply_date_start': new Date(start).toISOString(),
        'meta.apply_date_expired': new Date(end).toISOString(),
      });
      // A core picks the approval flow by the request's organisation, not by the body's.
      const ticket = await send(operationApi('openTicket'), { parameters: { type, oid: values.org_id ?? '' }, body });
      notify(
        ticket.parts
          ? { intent: 'success', text: t('tickets:sentInParts', { name: title, number: ticket.parts.length }) }
          : {
              intent: 'success',
              text: t('tickets:sent', { name: title }),
              link: { to: pathOf(ticket), text: t('open') },
            },
      );
      isLeaving.current = true;
      const list =
        catalogue.linkToPage('myRequests') ?? catalogue.link('tickets', 'list', { activeTab: 'MyTicketList' });
      await navigate(list ?? '/', { replace: true });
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
function RepeatedRequest(props: FormProps & { earlier: Earlier }): ReactNode {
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

/** What a link from My assets or from a search has chosen. */
function chosenIn(query: URLSearchParams): Earlier | undefined {
  const org = query.get('org');
  if (!org) return undefined;
  const meta = {
    apply_assets: query.getAll('asset'),
    apply_system_users: query.get('accounts')?.split(','),
    apply_actions: query.get('actions')?.split(','),
  };
  return { org_id: org, meta };
}

function lengthIn(query: URLSearchParams): number | undefined {
  const minutes = query.get('minutes') ?? '';
  return /^\d{1,8}$/.test(minutes) ? Number(minutes) * 60_000 : undefined;
}

/** `again` in the query names an earlier ticket to start from. Asking again starts now, and lasts as long as before. */
export function RequestPage(props: RequestProps): ReactNode {
  const { type } = props;
  const { settings, zone } = useViewer();
  const [query] = useSearchParams();
  const againId = query.get('again') ?? undefined;
  const hasLimits = hasExtension(settings, 'requestTerms');
  const metadata = useMetadata({ ...source, parameters: { type, action: 'open' } });
  const limits = useOperation('requestLimits', undefined, hasLimits);
  const again = useRecord(source, againId);
  const earlier = againId ? again.data : chosenIn(query);
  const length = againId
    ? instantOf(earlier?.meta.apply_date_expired, zone) - instantOf(earlier?.meta.apply_date_start, zone)
    : lengthIn(query);
  const after = Number(query.get('after'));
  const outset = useMemo(
    (): Outset => ({
      length: length || undefined,
      after: Number.isNaN(new Date(after).getTime()) ? undefined : after,
      limits: limits.data?.filter((each) => each.type === type) ?? [],
    }),
    [length, after, limits.data, type],
  );
  const content = (): ReactNode => {
    const failed = [metadata, limits, again].find(({ error, data }) => error && !data);
    if (failed) return <LoadFailure error={failed.error} onRetry={failed.refetch} />;
    if (!metadata.data || (hasLimits && !limits.data) || (againId && !again.isCurrent)) return <Loading />;
    const fields = metadata.data.actions.POST;
    if (!fields) return <LoadFailure error={{ status: 403 }} onRetry={metadata.refetch} />;
    if (!earlier) return <RequestForm {...props} fields={fields} outset={outset} />;
    return <RepeatedRequest key={String(query)} {...props} fields={fields} outset={outset} earlier={earlier} />;
  };
  return <PageFrame>{content()}</PageFrame>;
}
