import { TextBulletListSquareRegular } from '@fluentui/react-icons/svg/text-bullet-list-square';
import type { AnyRow } from '@contract/api/fieldPaths';
import { CONSOLE_BASE } from '@contract/api/http';
import type { Identified, StartedTask } from '@contract/endpoints/common';
import { type Action, type ActionContext, alsoBlocked, needsService } from '@kit/actions/action';
import type { Tools } from '@kit/ui/useTools';
import { api } from '@store/api';

/** What the log's window tells the one that opened it. */
export const JOB_ENDED = 'jobEnded';

/** What a job can change. */
const OUTCOMES = ['tasks', 'assets', 'accounts', 'systemUserAssets', 'systemUsers', 'applicationAccounts'] as const;

/** A core never says that a job has ended, so coming back from its log also counts. */
function refreshAfter(popUp: Window, { dispatch }: Tools): void {
  const listening = new AbortController();
  const refresh = (): void => {
    dispatch(api.util.invalidateTags([...OUTCOMES]));
    if (popUp.closed) listening.abort();
  };
  const { signal } = listening;
  window.addEventListener('focus', refresh, { signal });
  window.addEventListener('message', ({ source, data }) => source === popUp && data === JOB_ENDED && refresh(), {
    signal,
  });
}

/** Opens a log in a small window, and leaves the page as it is. Where the browser forbids that, a toast links to it. */
export function openTaskLog(tools: Tools, id: string, type?: 'ansible'): void {
  const to = tools.catalogue.linkToPage('taskLog', { id, type }) ?? '/404';
  const popUp = window.open(CONSOLE_BASE + to, '_blank', 'width=900,height=600');
  if (popUp) refreshAfter(popUp, tools);
  else tools.notify({ intent: 'info', text: tools.t('navigation:taskLog'), link: { to, text: tools.t('open') } });
}

/** An action whose call answers with `{task}`. */
export function taskAction<Item extends AnyRow = AnyRow>({
  start,
  ...action
}: Omit<Action<Item>, 'run'> & { start: (context: ActionContext<Item>) => Promise<StartedTask> }): Action<Item> {
  const run: Action<Item>['run'] = async (context) => openTaskLog(context, (await start(context)).task);
  return alsoBlocked<Item>({ ...action, run }, needsService('jobs'));
}

/** `logOf` gives the id of the row's log, where it has one. */
export function showLogOf<Item>(logOf: (row: Partial<Item>) => string | undefined, type?: 'ansible'): Action<Item> {
  return {
    id: 'showLog',
    title: 'navigation:showLog',
    icon: <TextBulletListSquareRegular />,
    keys: 'l',
    target: 'one',
    applies: ({ rows }) => rows.every(logOf),
    run: (context) => openTaskLog(context, logOf(context.row) ?? '', type),
  };
}

export const showLog = showLogOf<Identified>(({ id }) => id);
