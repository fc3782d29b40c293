import { useRef } from 'react';
import { useSearchParams } from 'react-router-dom';
import { fullNameOf, nameOf } from '@contract/endpoints';
import type { Row } from '@contract/json';
import { LANGUAGES } from '@contract/language';
import { isApiError } from '@store/apiError';
import type { Command } from '../commands/commandRegistry';
import { allows } from '../registry/access';
import type { MessageKey } from '../text/useText';
import { useTools } from '../ui/useTools';
import type { Action, ActionContext, ActionSubject } from './action';

function obstacle(action: Action, context: ActionContext): MessageKey | undefined {
  if (action.target !== 'none' && context.rows.length === 0) return 'blocked.noRow';
  if (action.target === 'one' && context.rows.length > 1) return 'blocked.oneRow';
  return action.blocked?.(context);
}

/** Every surface ends here, so none can skip the checks or the confirmation. Resolves true when the action was done. */
export async function runAction(action: Action, context: ActionContext): Promise<boolean> {
  const { t, rows, source } = context;
  if (!allows(action.access, context.viewer) || obstacle(action, context)) return false;
  const names = rows.map((row) => fullNameOf(source.resource, row));
  const values = { count: rows.length, name: nameOf(source.resource, context.row) };
  let isDone = false;
  const work = async (): Promise<void> => {
    try {
      isDone = (await action.run(context)) !== false;
      if (isDone && action.done) context.notify({ intent: 'success', text: t(action.done, values) });
    } catch (error) {
      const progress =
        isApiError(error) && error.done ? ` ${t('action.partlyDone', { done: error.done, total: rows.length })}` : '';
      context.reportFailure(
        error,
        t(action.failed ?? 'action.failed', { ...values, action: t(action.title) }) + progress,
      );
    }
  };
  if (!action.confirm) await work();
  else
    await context.dialogs.confirm({
      title: t(action.confirm, values),
      body: action.warning && t(action.warning, values),
      names,
      confirm: t(action.title),
      isDangerous: action.isDangerous,
      work,
    });
  return isDone;
}

export type BoundAction = Command & { action: Action };

export type BindActions = (
  actions: readonly Action[],
  rows: readonly Row[],
  onDone?: (action: Action) => void,
) => BoundAction[];

/** Returns what turns declared actions into commands on some rows. */
export function useActions(subject: ActionSubject): BindActions {
  const tools = useTools();
  const [query] = useSearchParams();
  const running = useRef(new Set<string>());
  const { t, viewer } = tools;
  return (actions, rows, onDone) =>
    actions.flatMap((action) => {
      const targets = action.target === 'none' ? [] : rows;
      const context: ActionContext = {
        ...tools,
        ...subject,
        screens: subject.screens ?? subject.source.resource,
        rows: targets,
        row: targets[0] ?? {},
        query,
      };
      if (!allows(action.access, viewer) || action.applies?.(context) === false) return [];
      const reason = obstacle(action, context);
      const run = async (): Promise<void> => {
        // A double click or a repeated key must not do the work twice.
        const job = JSON.stringify([action.id, targets]);
        if (running.current.has(job)) return;
        running.current.add(job);
        const isDone = await runAction(action, context).finally(() => running.current.delete(job));
        if (isDone) onDone?.(action);
      };
      const { id, icon, keys, isDangerous } = action;
      const aliases = LANGUAGES.map((language) => t(action.title, undefined, language));
      return [
        {
          id,
          action,
          title: t(action.title),
          aliases,
          icon,
          keys,
          isDangerous,
          blocked: reason && t(reason),
          path: reason ? undefined : action.path?.(context),
          run: () => void run(),
        },
      ];
    });
}
