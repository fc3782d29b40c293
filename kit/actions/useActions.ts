import { useContext } from 'react';
import { useSearchParams } from 'react-router-dom';
import { fullNameOf, keyOf, nameOf } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import { isApiError } from '@store/apiError';
import { type Command, CommandRegistryContext } from '../commands/commandRegistry';
import type { Answer } from '../commands/question';
import { useOnce } from '../commands/useOnce';
import { allows } from '../registry/access';
import type { MessageKey } from '../text/useText';
import { useTools } from '../ui/useTools';
import type { Action, ActionContext, ActionSubject } from './action';
import { BATCH_SIZE, concernsRow } from './batches';
import { findDeleted, reportDeleted } from './deletedRows';
import { findUnchanged } from './unchangedRows';

function obstacle(action: Action, context: ActionContext): MessageKey | undefined {
  if (action.target !== 'none' && context.rows.length === 0) return 'blocked.noRow';
  if (action.target === 'one' && context.rows.length > 1) return 'blocked.oneRow';
  return action.blocked?.(context);
}

function valuesFor({ rows, row, source, answers }: ActionContext): Record<string, string | number | undefined> {
  const [first, second, third] = answers.map(({ label }) => label);
  return { count: rows.length, name: nameOf(source.resource, row), first, second, third };
}

/** Does the work on those rows that still exist, and says how it went. */
async function carryOut(action: Action, ticked: ActionContext, isLong: boolean): Promise<boolean> {
  const { t, listing } = ticked;
  let context = ticked;
  const leaveOut = (deleted: readonly Row[]): void => {
    reportDeleted(context, deleted);
    if (deleted.length > 0) context.onRowsGone?.(deleted);
    const rows = context.rows.filter((row) => !deleted.includes(row));
    context = { ...context, rows, row: rows[0] ?? {} };
  };
  const leaveOutDeleted = async (): Promise<void> => leaveOut(await findDeleted(context, context.rows));
  const isBulk = action.target === 'many';
  const isNothingLeft = (): boolean => isBulk && context.rows.length === 0;
  // A server refuses the whole call for one unknown id, or passes over it in silence. A long run finds out as it goes.
  if (isBulk && listing && !isLong) await leaveOutDeleted();
  if (isNothingLeft()) return false;
  const unchanged = new Set(await findUnchanged(action, context));
  if (unchanged.size > 0) {
    const withRows = (rows: readonly Row[]): ActionContext => ({ ...context, rows, row: rows[0] ?? {} });
    context.notify({ intent: 'info', text: t('action.unchanged', valuesFor(withRows([...unchanged]))) });
    context = withRows(context.rows.filter((row) => !unchanged.has(row)));
    if (context.rows.length === 0) return false;
  }
  try {
    const outcome = isLong
      ? (await import('./BulkRun')).runWithProgress(action, context, leaveOut)
      : action.run(context);
    if ((await outcome) === false) return false;
    if (action.done && !isNothingLeft())
      context.notify({ intent: 'success', text: t(action.done, valuesFor(context)), undo: action.undo?.(context) });
    return true;
  } catch (error) {
    if (isBulk && context.rows.length === 1 && concernsRow(error)) await leaveOutDeleted();
    if (isNothingLeft()) return false;
    const progress =
      isApiError(error) && error.done
        ? ` ${t('action.partlyDone', { done: error.done, total: context.rows.length })}`
        : '';
    context.reportFailure(
      error,
      t(action.failed ?? 'action.failed', { ...valuesFor(context), action: t(action.title) }) + progress,
    );
    return false;
  }
}

/** Every surface ends here, so none can skip the checks or the confirmation. Resolves true when the action was done. */
export async function runAction(action: Action, context: ActionContext): Promise<boolean> {
  const { t, rows, source } = context;
  if (!allows(action.access, context.viewer) || obstacle(action, context)) return false;
  const names = rows.map((row) => fullNameOf(source.resource, row));
  const values = valuesFor(context);
  const isLong = action.isDivisible === true && rows.length > BATCH_SIZE;
  let isDone = false;
  const work = async (): Promise<void> => {
    isDone = await carryOut(action, context, isLong);
  };
  const confirmation = action.confirm && {
    title: t(action.confirm, values),
    body: action.warning && t(action.warning, values),
    names,
    preview: action.preview?.(context),
    confirm: t(action.title),
    isDangerous: action.isDangerous,
  };
  // A long run has a dialog of its own, so the confirmation does not stay open for it.
  if (confirmation && !isLong) await context.dialogs.confirm({ ...confirmation, work });
  else if (!confirmation || (await context.dialogs.confirm(confirmation))) await work();
  return isDone;
}

export type BoundAction = Command & { action: Action };

export type BindActions = (
  actions: readonly Action[],
  rows: readonly Row[],
  onDone?: (action: Action) => void,
) => BoundAction[];

/** Returns what turns declared actions into commands on some rows. */
export const useActions = (subject: ActionSubject): BindActions => useActionsOn()(subject);

/** The same where the subject is not known beforehand. */
export function useActionsOn(): (subject: ActionSubject) => BindActions {
  const tools = useTools();
  const [query] = useSearchParams();
  const once = useOnce();
  const registry = useContext(CommandRegistryContext);
  const { t, viewer } = tools;
  return (subject) => (actions, rows, onDone) =>
    actions.flatMap((action) => {
      const targets = action.target === 'none' ? [] : rows;
      const context: ActionContext = {
        ...tools,
        ...subject,
        screens: subject.screens ?? subject.source.resource,
        rows: targets,
        row: targets[0] ?? {},
        query,
        answers: [],
      };
      if (!allows(action.access, viewer) || action.applies?.(context) === false) return [];
      const reason = obstacle(action, context);
      const run = async (answers: readonly Answer[] = []): Promise<void> => {
        // By key, since a row's other values change when the list is read again.
        const job = JSON.stringify([action.id, targets.map((row) => keyOf(subject.source.resource, row) || row)]);
        if (await once(() => runAction(action, { ...context, answers }), job)) onDone?.(action);
      };
      const { id, icon, keys, isDangerous, isProminent, asks } = action;
      const command: BoundAction = {
        id,
        action,
        title: t(action.title),
        icon,
        keys,
        isDangerous,
        isProminent,
        blocked: reason && t(reason),
        path: reason ? undefined : action.path?.(context),
        asks: asks && { questions: asks, finish: (answers) => void run(answers) },
        run: () => (asks?.some(({ isOptional }) => !isOptional) ? registry.ask(command) : void run()),
      };
      return [command];
    });
}
