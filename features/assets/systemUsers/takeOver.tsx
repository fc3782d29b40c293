import { ShieldKeyholeRegular } from '@fluentui/react-icons/svg/shield-keyhole';
import type { ReactNode } from 'react';
import type { SystemUserAssetRow } from '@contract/endpoints/assets';
import type { Identified } from '@contract/endpoints/common';
import { openTaskLog } from '@features/jobs/public';
import { type Action, type ActionContext, unlessEveryRow } from '@kit/actions/action';
import type { Column } from '@kit/list/definition';
import { formatDate } from '@kit/text/dates';
import { useLanguage, useText } from '@kit/text/useText';
import { displayText, Empty, Status, type Tone } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import type { LinkOwner } from '../hostTasks';

/** The most that one call takes. */
const MOST_LINKS = 10_000;

const access = { permission: 'admin', extension: 'machineAccounts' } as const;

const TONES: Record<string, Tone> = { pushed: 'good', failed: 'bad', foreign: 'warning', protected: 'off' };

function PushState(props: FormatterProps<SystemUserAssetRow>): ReactNode {
  const t = useText();
  const language = useLanguage();
  const { row } = props;
  if (!row.push_state) return <Empty />;
  const retry = row.date_push_retry;
  const hint = [row.push_reason, retry && t('assets:push.retry', { time: formatDate(retry, language) })];
  return (
    <Status tone={TONES[row.push_state] ?? 'unknown'} hint={hint.filter(Boolean).join('\n') || undefined}>
      {displayText(props)}
    </Status>
  );
}

export const pushColumn: Column<SystemUserAssetRow> = { field: 'push_state', cell: PushState, access };

async function askToTakeOver(context: ActionContext, links: readonly SystemUserAssetRow[]): Promise<boolean> {
  const { send, dialogs, t } = context;
  const accountsOf = (link: SystemUserAssetRow): string => link.push_foreign?.join(', ') || link.systemuser_display;
  const isConfirmed = await dialogs.confirm({
    title: t('assets:takeOver.question', { count: new Set(links.map(({ asset }) => asset)).size }),
    body: t('assets:takeOver.warning'),
    // All of them, where `names` would show only the first few.
    preview: (
      <ul style={{ margin: 0, paddingLeft: 20, maxHeight: 240, overflowY: 'auto', overflowWrap: 'anywhere' }}>
        {links.map((link) => (
          <li key={link.id}>{t('pair', { name: link.asset_display, value: accountsOf(link) })}</li>
        ))}
      </ul>
    ),
    confirm: t('assets:takeOver'),
    isDangerous: true,
  });
  if (!isConfirmed) return false;
  const { task } = await send(operationApi('takeOverAccounts'), { body: { accounts: links.map(({ id }) => id) } });
  openTaskLog(context, task);
  return true;
}

const shared = { icon: <ShieldKeyholeRegular />, access };

export const takeOver: Action<SystemUserAssetRow> = {
  ...shared,
  id: 'takeOver',
  title: 'assets:takeOver',
  target: 'many',
  blocked: unlessEveryRow(({ push_state }) => push_state !== 'pushed', 'assets:takeOver.isManaged'),
  run: (context) => askToTakeOver(context, context.rows),
};

/** For the links of the page's record over which a push has found somebody else's account. */
export function takeOverAll(owner: LinkOwner): Action<Identified> {
  return {
    ...shared,
    id: 'takeOverAll',
    title: 'assets:takeOver.all',
    target: 'one',
    async run(context) {
      const parameters = { [owner]: context.row.id, push_state: 'foreign', limit: MOST_LINKS };
      const { results } = await context.send(resourceApi('systemUserAssets').list, { parameters });
      if (results.length > 0) return askToTakeOver(context, results);
      return context.notify({ intent: 'info', text: context.t('assets:takeOver.none') });
    },
  };
}
