import {
  Button,
  Checkbox,
  makeStyles,
  ProgressBar,
  Radio,
  RadioGroup,
  ToggleButton,
  tokens,
} from '@fluentui/react-components';
import { ChevronLeftRegular } from '@fluentui/react-icons/svg/chevron-left';
import { ChevronRightRegular } from '@fluentui/react-icons/svg/chevron-right';
import { type ReactNode, useMemo, useState } from 'react';
import { withoutDisplay } from '@spreadsheets/columns';
import type { DateOrder } from '@spreadsheets/dates';
import { Consequences } from '../../consequences/Consequences';
import { useTools } from '../../ui/useTools';
import { Notice } from '../Notice';
import { saveFile } from '../saveFile';
import { describeFailure, grouped } from '../wording';
import { EncodingNotice } from './EncodingNotice';
import { HostNotices } from './HostNotices';
import { PreviewTable } from './PreviewTable';
import { problemFile } from './problemFile';
import { type ImportRow, type ImportSession, type ImportState, type RowStatus, statusOf } from './session';

const PAGE_SIZE = 10;

const useStyles = makeStyles({
  bar: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '4px 12px' },
  group: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '4px' },
  end: { marginLeft: 'auto' },
  quiet: { color: tokens.colorNeutralForeground3 },
  effects: { flexShrink: 0, maxHeight: 'min(216px, 25dvh)', overflowY: 'auto', ':empty': { display: 'none' } },
  progress: { flexShrink: 0, height: '4px' },
});

interface PreviewProps {
  session: ImportSession;
  state: ImportState;
}

/** The positions of the columns in which some row has text. */
function filledColumns({ table }: ImportSession): Set<number> {
  const width = table.rows.reduce((widest, { cells }) => Math.max(widest, cells.length), table.titles.length);
  const columns = Array.from({ length: width }, (_, column) => column);
  return new Set(columns.filter((column) => table.rows.some(({ cells }) => cells[column]?.trim())));
}

function Notices({ session, state, filled }: PreviewProps & { filled: ReadonlySet<number> }): ReactNode {
  const { t, language } = useTools();
  const { table, recognised } = session;
  const { choices, task, counts, openDate, order, failure } = state;
  const problemTitle = t('transfer:import.problemTitle');
  const unmatched = table.titles.flatMap((title, column) =>
    filled.has(column) && !choices.mapping[column] && !recognised[column] && title !== problemTitle
      ? title || t('transfer:import.column', { number: column + 1 })
      : [],
  );
  return (
    <>
      {table.isEncodingGuessed && task === 'pending' && <EncodingNotice session={session} />}
      <HostNotices session={session} state={state} />
      {unmatched.length > 0 && task === 'pending' && (
        <Notice intent="warning">
          {t('transfer:import.unmatched', { count: unmatched.length, names: unmatched.join(', ') })}
        </Notice>
      )}
      {openDate !== undefined && (
        <Notice intent={order ? 'info' : 'warning'}>
          {t('transfer:import.dateOrder', { value: openDate })}
          <RadioGroup
            layout="horizontal"
            aria-label={t('transfer:import.dateOrder', { value: openDate })}
            value={order ?? ''}
            disabled={task === 'started'}
            onChange={(_, { value }) => session.choose({ order: value as DateOrder })}
          >
            <Radio value="day" label={t('transfer:import.dayFirst')} />
            <Radio value="month" label={t('transfer:import.monthFirst')} />
          </RadioGroup>
        </Notice>
      )}
      {counts.clearable > 0 && (
        <Notice intent={choices.clearsBlanks ? 'warning' : 'info'}>
          {t(choices.clearsBlanks ? 'transfer:import.blanksCleared' : 'transfer:import.blanksKept', {
            count: counts.clearable,
            total: grouped(counts.clearable, language),
          })}
          <Checkbox
            label={t('transfer:import.clearBlanks')}
            checked={choices.clearsBlanks ?? false}
            disabled={task === 'started'}
            onChange={(_, { checked }) => session.choose({ clearsBlanks: checked === true })}
          />
        </Notice>
      )}
      {failure !== undefined && (
        <Notice
          intent="error"
          actions={task === 'pending' && <Button onClick={() => session.preview()}>{t('retry')}</Button>}
        >
          {describeFailure(failure, t)} {task !== 'pending' && t('transfer:import.interrupted')}
        </Notice>
      )}
      {task === 'done' && counts.error > 0 && (
        <Notice intent="error">{t('transfer:import.hasErrors', { count: counts.error })}</Notice>
      )}
    </>
  );
}

export function Preview({ session, state }: PreviewProps): ReactNode {
  const styles = useStyles();
  const { t, language, notify } = useTools();
  const [filter, setFilter] = useState<RowStatus | 'all'>('all');
  const [wantedPage, setPage] = useState(0);
  const [showsAll, setShowsAll] = useState(false);
  // A row that is mended under the error filter stays in view, or the cell would vanish under the cursor.
  const [kept, setKept] = useState<ImportRow>();
  const filled = useMemo(() => filledColumns(session), [session]);
  const { table, recognised, titles, target } = session;
  const { counts, choices, touched, task, activity } = state;

  const everyColumn = [...new Set([...table.titles.keys(), ...filled])].sort((left, right) => left - right);
  const matters = (column: number): boolean => {
    const name = choices.mapping[column];
    const meaning = recognised[column];
    if (name === 'id' && choices.mode === 'create') return false;
    if (!name) return filled.has(column) && (!meaning || titles.isUsed(meaning));
    return (
      filled.has(column) ||
      (touched.has(name) && !filled.has(choices.mapping.indexOf(`${withoutDisplay(name)}_display`)))
    );
  };
  const usual = everyColumn.filter(matters);
  const matching =
    filter === 'all' ? session.rows : session.rows.filter((row) => statusOf(row) === filter || row === kept);
  const pages = Math.max(1, Math.ceil(matching.length / PAGE_SIZE));
  const page = Math.min(wantedPage, pages - 1);
  const rows = matching.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
  const summary = (['saved', 'create', 'change', 'same', 'wrong'] as const)
    .filter((kind) => counts[kind] > 0)
    .map((kind) => t(`transfer:summary.${kind}`, { total: grouped(counts[kind], language) }));
  const saveFailed = (): void => {
    const format = table.sheets ? 'xlsx' : 'csv';
    try {
      saveFile(`${target.source.resource}-failed`, format, problemFile(session, format));
    } catch (error) {
      notify({ intent: 'error', text: describeFailure(error, t) });
    }
  };

  return (
    <>
      <Notices session={session} state={state} filled={filled} />
      <div className={styles.bar}>
        <div className={styles.group} role="group" aria-label={t('transfer:status')}>
          {(['all', 'pending', 'ok', 'error'] as const).map((each) => (
            <ToggleButton
              key={each}
              size="small"
              appearance="subtle"
              checked={filter === each}
              onClick={() => {
                setFilter(each);
                setPage(0);
                setKept(undefined);
              }}
            >
              {t('transfer:counted', {
                name: t(`transfer:status.${each}`),
                total: grouped(each === 'all' ? session.rows.length : counts[each], language),
              })}
            </ToggleButton>
          ))}
        </div>
        <span className={styles.end} role="status" aria-busy={activity !== undefined}>
          {summary.join(' · ')}
          {activity && <span className={styles.quiet}> {t(`transfer:import.${activity}`)}</span>}
        </span>
      </div>
      <div className={styles.progress}>
        {task === 'started' && (
          <ProgressBar
            thickness="large"
            value={counts.saved}
            max={Math.max(1, counts.saved + counts.pending)}
            aria-label={t('action.import')}
          />
        )}
      </div>
      <PreviewTable
        session={session}
        state={state}
        rows={rows}
        columns={showsAll ? everyColumn : usual}
        onEdited={setKept}
      />
      {/* eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard has to reach it */}
      <div className={styles.effects} role="group" aria-label={t('effect')} tabIndex={0}>
        {state.writes && <Consequences writes={state.writes} />}
      </div>
      <div className={styles.bar}>
        {usual.length < everyColumn.length && (
          <Checkbox
            label={t('transfer:import.showAll', { count: everyColumn.length - usual.length })}
            checked={showsAll}
            onChange={(_, { checked }) => setShowsAll(checked === true)}
          />
        )}
        {counts.error > 0 && (
          <Button size="small" onClick={saveFailed}>
            {t('transfer:import.saveFailed')}
          </Button>
        )}
        <div className={`${styles.group} ${styles.end}`}>
          <Button
            size="small"
            appearance="subtle"
            icon={<ChevronLeftRegular />}
            aria-label={t('list.previousPage')}
            disabledFocusable={page === 0}
            data-repeats
            onClick={() => setPage(page - 1)}
          />
          {t('transfer:import.page', { page: grouped(page + 1, language), pages: grouped(pages, language) })}
          <Button
            size="small"
            appearance="subtle"
            icon={<ChevronRightRegular />}
            aria-label={t('list.nextPage')}
            disabledFocusable={page === pages - 1}
            data-repeats
            onClick={() => setPage(page + 1)}
          />
        </div>
      </div>
    </>
  );
}
