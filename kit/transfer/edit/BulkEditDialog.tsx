import { Button } from '@fluentui/react-components';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { fullNameOf, keyOf } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import type { FieldMap } from '@contract/api/metadata';
import { announceChange } from '@store/refreshing';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';
import type { ActionContext } from '../../actions/action';
import { describeError } from '../../text/describeError';
import { Modal } from '../../ui/Modal';
import { expand } from '../../values/formatter';
import type { EditableField } from '../actions';
import { applyEdits, type Outcome } from './applyEdits';
import { EditForm, type OfferedField } from './EditForm';
import type { FieldEdit } from './edits';
import { type EditLine, EditTable } from './EditTable';
import { type Patch, readAgain } from './patching';
import { undoing } from './undo';

interface BulkEditProps {
  context: ActionContext;
  offered: readonly OfferedField[];
  fields: FieldMap;
  rows: ReadonlyMap<string, Row>;
  send: Send;
  /** Gets the run as soon as it starts, since the dialog can be closed from outside before it ends. */
  onRun: (run: Promise<Map<string, Outcome>>) => void;
  onClose: () => void;
}

const savedIn = (outcomes: ReadonlyMap<string, Outcome>): Patch[] =>
  [...outcomes.values()].flatMap(({ patch, error }) => (patch && !error ? patch : []));

const wentThrough = (outcomes: ReadonlyMap<string, Outcome>, total: number): boolean =>
  outcomes.size === total && [...outcomes.values()].every(({ error }) => !error);

function resultLines(
  { t, source }: ActionContext,
  rows: BulkEditProps['rows'],
  outcomes: Map<string, Outcome>,
): EditLine[] {
  const lines = [...rows].map(([id, row]): EditLine => {
    const line = { id, name: fullNameOf(source.resource, row) };
    const outcome = outcomes.get(id);
    if (!outcome) return { ...line, status: { tone: 'off', text: t('transfer:edit.notTried') } };
    const { patch, error } = outcome;
    if (error)
      return { ...line, status: { tone: 'bad', text: t('transfer:edit.failed') }, cause: describeError(error, t) };
    return { ...line, patch, status: patch && { tone: 'good', text: t('transfer:outcome.saved') } };
  });
  return [...lines.filter(({ cause }) => cause), ...lines.filter(({ cause }) => !cause)];
}

function BulkEditDialog({ context, offered, fields, rows, send, onRun, onClose }: BulkEditProps): ReactNode {
  const { t, source } = context;
  const { resource } = source;
  const [done, setDone] = useState<number>();
  const [outcomes, setOutcomes] = useState<Map<string, Outcome>>();
  const stopper = useRef<AbortController>(undefined);
  useEffect(() => () => stopper.current?.abort(), []);
  const apply = async (edits: FieldEdit[]): Promise<void> => {
    const { signal } = (stopper.current = new AbortController());
    setDone(0);
    const run = applyEdits(send, resource, [...rows.keys()], edits, { signal, onProgress: setDone });
    onRun(run);
    if (wentThrough(await run, rows.size)) onClose();
    else setOutcomes(await run);
  };
  if (!outcomes) {
    const stop = (): void => stopper.current?.abort();
    return (
      <EditForm
        resource={resource}
        offered={offered}
        fields={fields}
        rows={rows}
        send={send}
        done={done}
        onClose={onClose}
        onApply={apply}
        onStop={stop}
      />
    );
  }
  const close = (
    <Button appearance="primary" onClick={onClose}>
      {t('close')}
    </Button>
  );
  return (
    <Modal title={t('action.updateSelected')} size="medium" buttons={close} onClose={onClose}>
      <EditTable
        resource={resource}
        fields={fields}
        send={send}
        caption={t('transfer:edit.result', { saved: savedIn(outcomes).length, total: rows.size })}
        lines={resultLines(context, rows, outcomes)}
      />
    </Modal>
  );
}

/** Resolves false unless every record went through, so that the selection stays for another try. */
export async function openBulkEdit(
  context: ActionContext,
  declared: readonly (string | EditableField)[],
): Promise<boolean> {
  const { dialogs, dispatch, send, t } = context;
  const { resource } = context.source;
  const ticked = new Map(context.rows.map((row) => [keyOf(resource, row), row]));
  const [{ actions }, current] = await Promise.all([
    send(resourceApi(resource).metadata),
    readAgain(send, resource, [...ticked.keys()]),
  ]);
  const fields = actions.POST ?? actions.GET ?? {};
  const offered = await Promise.all(
    declared
      .map((each) => expand<EditableField>(each))
      .filter(({ field }) => field in fields)
      .map(async (field) => ({ ...field, fallback: await field.whenEmptied?.(context) })),
  );
  const rows = new Map([...ticked].map(([id, row]) => [id, current.get(id) ?? row]));
  let run: Promise<Map<string, Outcome>> | undefined;
  const onRun: BulkEditProps['onRun'] = (started) => {
    run = started.finally(() => announceChange(dispatch, resource));
  };
  await dialogs.open((close) => (
    <BulkEditDialog
      context={context}
      offered={offered}
      fields={fields}
      rows={rows}
      send={send}
      onRun={onRun}
      onClose={close}
    />
  ));
  const outcomes = await run;
  if (!outcomes) return false;
  const saved = savedIn(outcomes);
  const isWhole = wentThrough(outcomes, rows.size);
  if (saved.length > 0) {
    const text = t('transfer:edit.done', { count: saved.length });
    context.notify({ intent: 'success', text, undo: undoing(context, resource, saved) });
  } else if (isWhole) context.notify({ intent: 'info', text: t('transfer:edit.nothing') });
  return isWhole;
}
