import type { ReactNode } from 'react';
import type { Language } from '@contract/text/language';
import { Changes } from '@features/audits/public';
import { Ruling, wasRuledOn } from '@features/sessions/public';
import type { LocalColumn } from '@kit/list/LocalList';
import { isInRoot } from '@kit/registry/access';
import { useCatalogue } from '@kit/registry/catalogue';
import type { Translate } from '@kit/text/useText';
import { TextLink } from '@kit/ui/TextLink';
import { useTools } from '@kit/ui/useTools';
import { CodeValue, Empty, Status } from '@kit/values/basicFormatters';
import { readableName } from '@kit/values/NameParts';
import type { TimelineEvent } from '../data/timeline';
import { timeColumn } from '../parts/links';

const ACTIONS = ['create', 'update', 'delete', 'view', 'export', 'add', 'remove'] as const;

const joined = (...parts: string[]): string => parts.filter(Boolean).join(' · ');

function whatText({ kind, row }: TimelineEvent, t: Translate): string {
  switch (kind) {
    case 'login':
      return row.status ? t('review:signedIn') : joined(t('review:signInFailed'), row.reason_display);
    case 'session':
      return row.is_success ? t('review:connected', { name: row.system_user }) : t('review:connectionFailed');
    case 'command':
      return row.input;
    case 'batch':
      return row.command;
    case 'transfer':
      return joined(row.is_success ? '' : t('review:failed'), row.operate_display, row.filename);
    case 'forward':
      return joined(row.is_success ? '' : t('review:failed'), row.destination);
    case 'change':
    case 'account': {
      const action = ACTIONS.find((each) => each === row.action);
      return joined(action ? t(`review:did.${action}`) : row.action, row.resource_type, row.resource);
    }
    case 'password':
      return t('review:passwordChangedBy', { name: readableName(row.change_by) });
  }
}

function hasFailed({ kind, row }: TimelineEvent): boolean {
  if (kind === 'login') return !row.status;
  return (kind === 'session' || kind === 'transfer' || kind === 'forward') && !row.is_success;
}

function What({ event }: { event: TimelineEvent }): ReactNode {
  const { catalogue, viewer, t } = useTools();
  const { kind, row } = event;
  const text = whatText(event, t);
  if (kind === 'command' || kind === 'batch')
    return (
      <>
        <CodeValue value={text} /> {wasRuledOn(row) && <Ruling row={row} />}
      </>
    );
  if (kind !== 'change' && kind !== 'account') return hasFailed(event) ? <Status tone="bad">{text}</Status> : text;
  const day = row.datetime.slice(0, 10).replaceAll('/', '-');
  const query = { user: row.user_id || row.user, date_start: day, date_end: day };
  // An entry of another organisation is not in this one's log.
  const isHere = isInRoot(viewer) || row.org_id === viewer.organisation?.id;
  return (
    <>
      <TextLink to={isHere ? catalogue.link('operationLogs', 'list', query) : undefined}>{text}</TextLink>
      {kind === 'account' && `\u00a0${t('review:doneBy', { name: readableName(row.user) })}`}
    </>
  );
}

function whereText({ row }: TimelineEvent): string {
  if (!('hosts_display' in row)) return 'asset' in row ? row.asset : '';
  const [host = '', ...others] = row.hosts_display;
  return others.length > 0 ? `${host} +${others.length}` : host;
}

const whoText = ({ row }: TimelineEvent): string =>
  ('user_display' in row ? row.user_display : 'user' in row ? row.user : '') ?? '';

/** Leads to the event's session, if it has one. */
function InSession({ event, text }: { event: TimelineEvent; text: string }): ReactNode {
  const catalogue = useCatalogue();
  const { kind, row } = event;
  if (kind !== 'session' && kind !== 'command') return text || <Empty />;
  const id = kind === 'session' ? row.id : row.session;
  return <TextLink to={catalogue.link('sessions', 'detail', { id })}>{text}</TextLink>;
}

const addressOf = ({ row }: TimelineEvent): string =>
  'ip' in row ? row.ip : 'remote_addr' in row ? (row.remote_addr ?? '') : '';

export const eventColumns = (t: Translate, language: Language, isHost: boolean): LocalColumn<TimelineEvent>[] => [
  timeColumn('time', ({ time }: TimelineEvent) => time, language),
  { field: 'event', title: 'review:event', text: ({ kind }) => t(`review:event.${kind}`) },
  { field: 'what', title: 'review:what', text: (event) => whatText(event, t), cell: (event) => <What event={event} /> },
  {
    field: 'changes',
    title: 'review:change',
    text: ({ row }) =>
      'changes' in row && row.action === 'update'
        ? Object.values(row.changes ?? {})
            .map(({ label }) => label)
            .join(', ')
        : '',
    cell: ({ row }) => 'changes' in row && row.action === 'update' && <Changes row={row} />,
    isSortable: false,
  },
  isHost
    ? {
        field: 'user',
        title: 'review:user',
        text: whoText,
        cell: (event) => <InSession event={event} text={readableName(whoText(event))} />,
      }
    : {
        field: 'asset',
        title: 'review:asset',
        text: whereText,
        cell: (event) => <InSession event={event} text={whereText(event)} />,
      },
  { field: 'address', title: 'review:address', text: addressOf },
  {
    field: 'systemUser',
    title: 'review:systemUser',
    text: ({ row }) => ('system_user' in row ? row.system_user : ''),
    startsHidden: true,
  },
];
