import { Button, Field, makeStyles, ProgressBar, Radio, RadioGroup } from '@fluentui/react-components';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { keyOf } from '@contract/endpoints';
import { columnName } from '@spreadsheets/columns';
import { EXCEL_ROWS, type Format, FORMATS, MEGABYTE } from '@spreadsheets/limits';
import { FileProblem } from '@spreadsheets/problems';
import { SECRET_LISTS } from '@spreadsheets/sheets';
import type { ActionContext, Listing } from '../../actions/action';
import { passMfaCheck } from '../../form/mfaCheck';
import { Modal } from '../../ui/Modal';
import { Notice } from '../Notice';
import { describeFailure, grouped } from '../wording';
import type { ExportRequest, Progress } from './exportFile';
import { useExport } from './useExport';

type Range = 'all' | 'selected' | 'filtered';

const useStyles = makeStyles({ form: { display: 'flex', flexDirection: 'column', gap: '12px' } });

interface ExportDialogProps {
  context: ActionContext;
  listing: Listing;
  onClose: () => void;
}

function ExportProgress({
  progress,
  context: { t, language },
}: {
  progress: Progress;
  context: ActionContext;
}): ReactNode {
  const { rows, total, bytes } = progress;
  const text =
    rows === undefined
      ? t('transfer:export.received', { size: (bytes / MEGABYTE).toFixed(1) })
      : t('transfer:progress', { done: grouped(rows, language), total: grouped(total, language) });
  return (
    <Field hint={text}>
      <ProgressBar thickness="large" value={rows} max={Math.max(total, 1)} aria-label={t('action.export')} />
    </Field>
  );
}

function ExportDialog({ context, listing, onClose }: ExportDialogProps): ReactNode {
  const styles = useStyles();
  const formId = useId();
  const { t, language, source } = context;
  const { isFiltered, ticked, fields } = listing;
  const [range, setRange] = useState<Range>(ticked.length > 0 ? 'selected' : isFiltered ? 'filtered' : 'all');
  const [format, setFormat] = useState<Format>('csv');
  const [isVisibleOnly, setVisibleOnly] = useState(false);
  const { progress, error, start, stop } = useExport(context);
  const mainButton = useRef<HTMLButtonElement>(null);
  // So that Enter alone exports the ticked rows, or else what the list shows.
  useEffect(() => mainButton.current?.focus(), []);

  const visible = listing.columns.filter(({ isVisible }) => isVisible);
  const exportable = visible.filter(({ field }) => columnName(fields, field));
  const leftOut = visible.filter((column) => !exportable.includes(column)).map(listing.titleOf);
  const counts: Record<Range, number | undefined> = {
    all: listing.count,
    selected: ticked.length,
    filtered: listing.count,
  };
  const isOffered: Record<Range, boolean> = { all: !isFiltered, selected: ticked.length > 0, filtered: isFiltered };
  const isTooLong = format === 'xlsx' && (counts[range] ?? 0) > EXCEL_ROWS;
  const failure = isTooLong ? new FileProblem('excelRows', { max: EXCEL_ROWS }) : error;

  const submit = async (chosen: Format): Promise<void> => {
    setFormat(chosen);
    if (isTooLong && chosen === 'xlsx') return;
    const rows: Pick<ExportRequest, 'source' | 'ids'> =
      range === 'selected'
        ? { source: listing.everything, ids: ticked.map((row) => keyOf(source.resource, row)) }
        : { source: listing.matches };
    const only = isVisibleOnly ? exportable.map(({ field }) => field) : undefined;
    const count = await start({ ...rows, fields, only, format: chosen });
    if (count === undefined) return;
    context.notify({ intent: 'success', text: t('transfer:export.done', { count, total: grouped(count, language) }) });
    onClose();
  };
  const rangeLabel = (each: Range): string => {
    const count = isOffered[each] ? counts[each] : undefined;
    const name = t(`transfer:range.${each}`);
    return count === undefined ? name : t('transfer:counted', { name, total: grouped(count, language) });
  };

  const buttons = (
    <>
      <Button
        ref={mainButton}
        type="submit"
        form={formId}
        appearance="primary"
        disabledFocusable={!!progress || isTooLong}
      >
        {t('action.export')}
      </Button>
      <Button onClick={progress ? stop : onClose}>{t(progress ? 'transfer:stop' : 'cancel')}</Button>
    </>
  );
  return (
    <Modal title={t('action.export')} buttons={buttons} onClose={onClose}>
      <form
        id={formId}
        className={styles.form}
        onSubmit={(event) => {
          event.preventDefault();
          void submit(format);
        }}
      >
        <Field label={t('transfer:range')} hint={isFiltered ? t('transfer:range.hint') : undefined}>
          <RadioGroup value={range} disabled={!!progress} onChange={(_, { value }) => setRange(value as Range)}>
            {(['all', 'selected', 'filtered'] as const).map((each) => (
              <Radio key={each} value={each} label={rangeLabel(each)} disabled={!!progress || !isOffered[each]} />
            ))}
          </RadioGroup>
        </Field>
        <Field
          label={t('transfer:columns')}
          hint={
            isVisibleOnly && leftOut.length > 0
              ? t('transfer:columns.leftOut', { names: leftOut.join(', ') })
              : undefined
          }
        >
          <RadioGroup
            layout="horizontal"
            value={isVisibleOnly ? 'visible' : 'all'}
            disabled={!!progress || exportable.length === 0}
            onChange={(_, { value }) => setVisibleOnly(value === 'visible')}
          >
            <Radio value="all" label={t('transfer:columns.all')} />
            <Radio value="visible" label={t('transfer:columns.visible')} />
          </RadioGroup>
        </Field>
        <Field label={t('transfer:format')} hint={t(`transfer:format.${format}.hint`)}>
          <RadioGroup
            layout="horizontal"
            value={format}
            disabled={!!progress}
            onChange={(_, { value }) => setFormat(value as Format)}
          >
            {FORMATS.map((each) => (
              <Radio key={each} value={each} label={t(`transfer:format.${each}`)} />
            ))}
          </RadioGroup>
        </Field>
      </form>
      {SECRET_LISTS[source.resource] && <Notice intent="warning">{t('transfer:export.secrets')}</Notice>}
      {progress && <ExportProgress progress={progress} context={context} />}
      {failure !== undefined && (
        <Notice
          intent="error"
          actions={
            format === 'xlsx' && <Button onClick={() => void submit('csv')}>{t('transfer:export.asCsv')}</Button>
          }
        >
          {t('transfer:export.failed')} {describeFailure(failure, t)}
        </Notice>
      )}
    </Modal>
  );
}

export async function openExport(context: ActionContext): Promise<unknown> {
  const { listing, source, dialogs } = context;
  if (!listing || (SECRET_LISTS[source.resource] && !(await passMfaCheck(context)))) return false;
  return dialogs.open((close) => <ExportDialog context={context} listing={listing} onClose={close} />);
}
