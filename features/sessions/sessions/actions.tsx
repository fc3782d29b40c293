import { ArrowDownloadRegular } from '@fluentui/react-icons/svg/arrow-download';
import { EyeRegular } from '@fluentui/react-icons/svg/eye';
import { PlayRegular } from '@fluentui/react-icons/svg/play';
import { RecordStopRegular } from '@fluentui/react-icons/svg/record-stop';
import { OPERATIONS } from '@contract/endpoints';
import { buildUrl, SERVER_PAGES } from '@contract/api/http';
import type { SessionRow } from '@contract/endpoints/sessions';
import { hasScreen } from '@contract/sessions/sessions';
import { hasExtension } from '@contract/settings/publicSettings';
import { type Action, unlessEveryRow } from '@kit/actions/action';
import { idsOf } from '@kit/actions/standard';
import { api } from '@store/api';
import { operationApi } from '@store/operationApi';

/** A core only queues the order, and its terminal fetches it with the next heartbeat. */
const TERMINATION_DELAY = 50_000;

const addressOf = (template: string, session: SessionRow): string =>
  buildUrl(template, { id: session.id, oid: session.org_id });

const isLive: Action<SessionRow>['applies'] = ({ row }) => row.is_finished === false;
const isReplayable: Action<SessionRow>['applies'] = ({ row }) => row.is_finished === true && hasScreen(row.kind);
const needsRecording = unlessEveryRow<SessionRow>((session) => session.can_replay, 'sessions:blocked.noRecording');

export const terminate: Action<SessionRow> = {
  id: 'terminate',
  title: 'sessions:terminate',
  icon: <RecordStopRegular />,
  keys: 'delete',
  target: 'one',
  isDangerous: true,
  applies: isLive,
  blocked: ({ row, viewer: { profile } }) => {
    if (profile.role !== 'Admin' && !profile.current_org_roles.includes('Admin')) return 'sessions:blocked.notAdmin';
    return row.can_terminate ? undefined : 'sessions:blocked.cannotTerminate';
  },
  confirm: 'sessions:terminate.question',
  warning: 'sessions:terminate.warning',
  preview: ({ viewer, t }) => hasExtension(viewer.settings, 'ownSessions') && t('sessions:terminate.others'),
  async run(context) {
    const { send, dispatch, notify, t } = context;
    const { ok } = await send(operationApi('terminateSessions'), { body: idsOf(context) });
    notify(
      ok.length > 0
        ? { intent: 'success', text: t('sessions:terminate.sent') }
        : { intent: 'info', text: t('sessions:terminate.over') },
    );
    setTimeout(() => dispatch(api.util.invalidateTags(['sessions'])), TERMINATION_DELAY);
  },
};

const monitor: Action<SessionRow> = {
  id: 'monitor',
  title: 'sessions:monitor',
  icon: <EyeRegular />,
  keys: 'p',
  target: 'one',
  applies: ({ row }) => row.is_finished === false && hasScreen(row.kind),
  blocked: ({ row }) => {
    if (row.can_join) return undefined;
    if (row.kind === 'batch') return 'sessions:blocked.batch';
    return row.login_from === 'RT' ? 'sessions:blocked.rdpClient' : 'sessions:blocked.cannotWatch';
  },
  run: ({ row }) => void window.open(addressOf(SERVER_PAGES.monitor, row), '_blank', 'noopener,width=800,height=600'),
};

const replay: Action<SessionRow> = {
  id: 'replay',
  title: 'sessions:replay',
  icon: <PlayRegular />,
  keys: 'p',
  target: 'one',
  applies: isReplayable,
  blocked: needsRecording,
  run: ({ row }) => void window.open(addressOf(SERVER_PAGES.replay, row), '_blank', 'noopener'),
};

export const download: Action<SessionRow> = {
  id: 'download',
  title: 'sessions:download',
  icon: <ArrowDownloadRegular />,
  target: 'one',
  applies: isReplayable,
  blocked: needsRecording,
  run: ({ row }) =>
    Object.assign(document.createElement('a'), {
      href: addressOf(OPERATIONS.downloadReplay.path, row),
      download: '',
    }).click(),
};

export const sessionActions = [monitor, terminate, replay, download];
