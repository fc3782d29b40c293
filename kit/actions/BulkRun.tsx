import { Button, Field, makeStyles, ProgressBar, tokens } from '@fluentui/react-components';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { fullNameOf, keyOf } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import { describeError } from '../text/describeError';
import { Modal } from '../ui/Modal';
import type { Action, ActionContext } from './action';
import { concernsRow, type Progress, runInBatches } from './batches';
import { findDeleted } from './deletedRows';

const MOST_FAILURES_SHOWN = 200;

const useStyles = makeStyles({
  failures: { maxHeight: '240px', overflowY: 'auto', margin: 0, paddingLeft: '20px', overflowWrap: 'anywhere' },
  cause: { color: tokens.colorNeutralForeground3 },
});

interface BulkRunProps {
  action: Action;
  context: ActionContext;
  /** Tells of rows that failed because they no longer exist. They count as dealt with. */
  onDeleted: (rows: readonly Row[]) => void;
  onClose: (isComplete?: boolean) => void;
}

function BulkRun({ action, context, onDeleted, onClose }: BulkRunProps): ReactNode {
  const { rows, source, t } = context;
  const styles = useStyles();
  const [progress, setProgress] = useState<Progress<Row>>({ done: [], failures: [], waiting: [...rows] });
  /** The rows of the present attempt, while it runs. */
  const [attempt, setAttempt] = useState<readonly Row[] | undefined>(rows);
  const stopper = useRef<AbortController>(undefined);
  const { failures, waiting } = progress;
  const left = [...failures.map(({ item }) => item), ...waiting];

  const run = useEffectEvent(async (some: readonly Row[], signal: AbortSignal): Promise<void> => {
    const deleted: Row[] = [];
    const work = async (batch: Row[]): Promise<void> => {
      try {
        await action.run({ ...context, rows: batch, row: batch[0] ?? {} });
      } catch (error) {
        const missing = batch.length === 1 && concernsRow(error) ? await findDeleted(context, batch) : [];
        if (missing.length === 0) throw error;
        deleted.push(...missing);
      }
    };
    const outcome = await runInBatches(some, work, { signal, onProgress: setProgress });
    onDeleted(deleted);
    setProgress(outcome);
    setAttempt(undefined);
    if (outcome.done.length === some.length) onClose(true);
    else context.onRowsDone?.(outcome.done);
  });
  useEffect(() => {
    if (!attempt) return undefined;
    const controller = (stopper.current = new AbortController());
    void run(attempt, controller.signal);
    // Leaving the page stops the run, since nobody would see its failures.
    return () => controller.abort();
  }, [attempt]);

  const stopOrClose = (): void => (attempt ? stopper.current?.abort() : onClose());
  const buttons = (
    <>
      {!attempt && (
        <Button appearance="primary" onClick={() => setAttempt(left)}>
          {t('bulk.retry', { count: left.length })}
        </Button>
      )}
      <Button onClick={stopOrClose}>{t(attempt ? 'bulk.stop' : 'close')}</Button>
    </>
  );
  const counts = {
    done: rows.length - left.length,
    total: rows.length,
    failed: failures.length,
    waiting: waiting.length,
  };
  return (
    <Modal title={t(action.title)} size="medium" buttons={buttons} onClose={stopOrClose}>
      <Field hint={<span role="status">{t('bulk.progress', counts)}</span>}>
        <ProgressBar thickness="large" aria-label={t(action.title)} value={1 - waiting.length / rows.length} />
      </Field>
      {failures.length > 0 && (
        // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard has to reach it
        <ul className={styles.failures} tabIndex={0} aria-label={t('bulk.failures')}>
          {failures.slice(0, MOST_FAILURES_SHOWN).map(({ item, error }) => (
            <li key={keyOf(source.resource, item)}>
              {fullNameOf(source.resource, item)} <span className={styles.cause}>{describeError(error, t)}</span>
            </li>
          ))}
          {failures.length > MOST_FAILURES_SHOWN && (
            <li>{t('andMore', { count: failures.length - MOST_FAILURES_SHOWN })}</li>
          )}
        </ul>
      )}
    </Modal>
  );
}

/** Resolves true once every row has gone through. */
export async function runWithProgress(
  action: Action,
  context: ActionContext,
  onDeleted: BulkRunProps['onDeleted'],
): Promise<boolean> {
  const isComplete = await context.dialogs.open<boolean>((close) => (
    <BulkRun action={action} context={context} onDeleted={onDeleted} onClose={close} />
  ));
  return isComplete ?? false;
}
