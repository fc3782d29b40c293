import {
  Button,
  DialogActions,
  DialogBody,
  DialogContent,
  DialogTitle,
  makeStyles,
  Radio,
  RadioGroup,
  tokens,
} from '@fluentui/react-components';
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import { hasExtension } from '@contract/settings/publicSettings';
import { ADVISED_MEGABYTES, MEGABYTE } from '@spreadsheets/limits';
import { FileProblem } from '@spreadsheets/problems';
import { SHEETS } from '@spreadsheets/sheets';
import { fail } from '@store/apiError';
import { announceChange } from '@store/refreshing';
import { resourceApi } from '@store/resourceApi';
import type { ActionContext } from '../../actions/action';
import { CommandScope } from '../../commands/CommandScope';
import { confirmWrites } from '../../consequences/Consequences';
import type { MessageKey } from '../../text/useText';
import { PHONE, TRUNCATE } from '../../ui/layout';
import { ModalSurface } from '../../ui/Modal';
import type { Complete } from '../actions';
import { Notice } from '../Notice';
import { describeFailure, grouped } from '../wording';
import { DialectBar } from './DialectBar';
import { FileStep } from './FileStep';
import { type Mode, MODES, type Target } from './planner';
import { Preview } from './Preview';
import { Unreadable } from './readFile';
import type { ImportSession, ImportState } from './session';
import { useImport } from './useImport';

const useStyles = makeStyles({
  narrow: { maxWidth: '620px' },
  wide: { maxWidth: 'min(96vw, 1400px)', [PHONE]: { maxWidth: '100vw' } },
  // One height, whatever the page of rows holds, so that the buttons stay where they are.
  tall: { height: 'min(820px, calc(100dvh - 96px))' },
  content: { display: 'flex', flexDirection: 'column', gap: '8px' },
  bar: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '4px 16px' },
  modes: { flexWrap: 'wrap' },
  name: { ...TRUNCATE, maxWidth: '260px', fontWeight: tokens.fontWeightSemibold },
  quiet: { color: tokens.colorNeutralForeground3 },
});

/** Problems that another encoding or separator may solve. */
const MAY_BE_DIALECT = ['quote', 'notText', 'encoding', 'unknownEncoding', 'noRows', 'columns'];

/** Pasted rows were text already, so there is nothing to detect. */
const PASTED = { encoding: 'utf-8' };

function mainLabel({ task, counts, activity }: ImportState): MessageKey {
  if (task === 'started') return 'transfer:stop';
  if (counts.pending + counts.error === 0 && !activity) return 'transfer:import.finished';
  return task === 'pending' ? 'action.import' : 'transfer:import.continue';
}

interface ImportDialogProps {
  context: ActionContext;
  target: Target;
  onSession: (session: ImportSession) => void;
  onClose: () => void;
}

function ImportDialog({ context, target, onSession, onClose }: ImportDialogProps): ReactNode {
  const styles = useStyles();
  const { t, dialogs } = context;
  const [mode, setMode] = useState<Mode>('create');
  const { file, dialect, session, state, error, isReading, read, clear } = useImport(target, onSession);
  const mainButton = useRef<HTMLButtonElement>(null);
  const isStarting = useRef(false);
  const shownSession = useRef<ImportSession>(undefined);
  useEffect(() => {
    shownSession.current = session;
    return () => void (shownSession.current = undefined);
  }, [session]);
  const isRunning = state?.task === 'started';
  useEffect(() => {
    // Enter chooses a file, and then imports it. Somebody who is trying encodings keeps their place.
    if (!document.activeElement?.closest('select')) mainButton.current?.focus();
  }, [session]);
  useEffect(() => {
    const warn = (event: Event): void => event.preventDefault();
    if (isRunning) window.addEventListener('beforeunload', warn);
    return () => window.removeEventListener('beforeunload', warn);
  }, [isRunning]);
  const onFiles = useCallback(
    ([first, second]: Blob[]): void => {
      if (second) clear(new Error(t('transfer:import.oneFile')));
      else if (first) void read(first, first instanceof File ? {} : PASTED, mode);
    },
    [clear, read, mode, t],
  );

  const label = state && mainLabel(state);
  const isIdle = label === 'action.import' && state?.counts.pending === 0;
  const start = async (started: ImportSession): Promise<void> => {
    if (isStarting.current) return;
    isStarting.current = true;
    await started.planned();
    const isConfirmed = await confirmWrites(started.writes(), context, 'action.import');
    isStarting.current = false;
    // Meanwhile the dialog may have been closed, or another file chosen.
    if (isConfirmed && shownSession.current === started) started.start();
  };
  const runMain = (): void => {
    if (label === 'transfer:import.finished') onClose();
    else if (isRunning) session?.stop();
    else if (session && !isIdle && !isReading) void start(session);
  };
  /** Asks first where rows are on their way, or mended cells would be lost. */
  const leave = async (next: () => void): Promise<void> => {
    const hasWork = isRunning || session?.rows.some(({ isEdited, isSaved }) => isEdited && !isSaved);
    const body = t(isRunning ? 'transfer:import.leaveRunning' : 'transfer:import.leaveEdited');
    const question = {
      title: t('transfer:import.leave'),
      body,
      confirm: t('transfer:import.leave.yes'),
      isDangerous: true,
    };
    if (!hasWork || (await dialogs.confirm(question))) next();
  };
  const dialectBar = file && (
    <DialectBar
      dialect={session?.table ?? dialect}
      doubtsTitles={session ? session.recognised.every((name) => !name) : true}
      isDisabled={isRunning}
      onChange={(change) => void leave(() => void read(file, { ...dialect, ...change }, mode))}
    />
  );
  const problem = error !== undefined && (
    <>
      <Notice intent="error">
        {error instanceof Unreadable ? t('transfer:import.unreadable') : describeFailure(error, t)}
      </Notice>
      {error instanceof FileProblem &&
        MAY_BE_DIALECT.includes(error.kind) &&
        !(file instanceof File && /x$/i.test(file.name)) && <div className={styles.bar}>{dialectBar}</div>}
    </>
  );

  return (
    <ModalSurface className={session ? styles.wide : styles.narrow} onClose={() => void leave(onClose)}>
      <CommandScope
        title={t('action.import')}
        rank="part"
        commands={label ? [{ id: 'runImport', title: t(label), keys: 'mod+enter', run: runMain }] : []}
      />
      <DialogBody className={session && styles.tall}>
        <DialogTitle>{t('action.import')}</DialogTitle>
        <DialogContent className={styles.content}>
          <div className={styles.bar}>
            <RadioGroup
              className={styles.modes}
              layout="horizontal"
              aria-label={t('transfer:mode')}
              value={mode}
              disabled={isRunning || isReading}
              onChange={(_, { value }) => {
                setMode(value as Mode);
                session?.choose({ mode: value as Mode });
              }}
            >
              {MODES.map((each) => (
                <Radio key={each} value={each} label={t(`transfer:mode.${each}`)} />
              ))}
            </RadioGroup>
          </div>
          {session && state && file ? (
            <>
              <div className={styles.bar}>
                <span className={styles.name}>{file instanceof File ? file.name : t('transfer:import.pasted')}</span>
                {dialectBar}
                {session.table.skipped > 0 && (
                  <span className={styles.quiet}>{t('transfer:import.skipped', { count: session.table.skipped })}</span>
                )}
                <Button size="small" disabled={isRunning} onClick={() => void leave(() => clear())}>
                  {t('transfer:import.another')}
                </Button>
              </div>
              {file.size > ADVISED_MEGABYTES * MEGABYTE && state.task === 'pending' && (
                <Notice intent="warning">{t('transfer:import.large', { max: ADVISED_MEGABYTES })}</Notice>
              )}
              <Preview key={session.id} session={session} state={state} />
            </>
          ) : (
            <FileStep
              buttonRef={mainButton}
              context={context}
              fields={target.fields}
              mode={mode}
              isReading={isReading}
              problem={problem}
              onFiles={onFiles}
            />
          )}
        </DialogContent>
        <DialogActions>
          {label && (
            <Button ref={mainButton} appearance="primary" disabledFocusable={isIdle} onClick={runMain}>
              {t(label)}
            </Button>
          )}
          <Button onClick={() => void leave(onClose)}>
            {t(state && state.task !== 'pending' ? 'close' : 'cancel')}
          </Button>
        </DialogActions>
      </DialogBody>
    </ModalSurface>
  );
}

export async function openImport(context: ActionContext, complete?: Complete): Promise<void> {
  const { source, dispatch, send, viewer, dialogs, language, t } = context;
  const sheet = SHEETS[source.resource];
  if (!sheet) throw new Error(`spreadsheets/sheets.ts does not describe ${source.resource}`);
  const { actions } = await send(resourceApi(source.resource).metadata, { parameters: source.parameters });
  if (!actions.POST) fail({ status: 403 });
  const target: Target = {
    source,
    sheet,
    fields: actions.POST,
    send,
    t,
    takesBatches: hasExtension(viewer.settings, 'batchImport'),
    complete: complete && ((values) => complete(values, context)),
  };
  let saved = 0;
  let ended = Promise.resolve();
  let latest: ImportSession | undefined;
  /** Counts a file's rows once the last request about it has come back. */
  const retire = (next?: ImportSession): void => {
    const session = latest;
    latest = next;
    if (!session) return;
    session.stop();
    ended = Promise.all([ended, session.settled()]).then(() => {
      saved += session.state.counts.saved;
      if (session.state.task === 'pending') return;
      announceChange(
        dispatch,
        source.resource,
        ...Object.values(sheet.relations ?? {}).map(({ resource }) => resource),
      );
    });
  };
  await dialogs.open((close) => <ImportDialog context={context} target={target} onSession={retire} onClose={close} />);
  retire();
  await ended;
  if (saved > 0)
    context.notify({
      intent: 'success',
      text: t('transfer:import.done', { count: saved, total: grouped(saved, language) }),
    });
}
