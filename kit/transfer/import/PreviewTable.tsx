import { makeStyles, mergeClasses, Select, tokens } from '@fluentui/react-components';
import { AddCircleRegular } from '@fluentui/react-icons/svg/add-circle';
import { EditRegular } from '@fluentui/react-icons/svg/edit';
import type { ReactNode } from 'react';
import { fieldOfColumn, parsePairColumn } from '@spreadsheets/columnNames';
import { withoutDisplay } from '@spreadsheets/columns';
import type { MessageKey } from '../../text/useText';
import { PHONE, TRUNCATE } from '../../ui/layout';
import { useTools } from '../../ui/useTools';
import { Status, type Tone } from '../../values/basicFormatters';
import { cellNote } from './cellNote';
import { PreviewCell } from './PreviewCell';
import { type ImportRow, type ImportSession, type ImportState, statusOf } from './session';

const NARROWEST = 100;
const WIDEST = 180;
const CHARACTER_WIDTH = 10;
const LINE_WIDTH = 56;
const STATUS_WIDTH = 260;
const MEASURED_ROWS = 100;

const useStyles = makeStyles({
  frame: {
    position: 'relative',
    flex: '1 1 auto',
    minHeight: '180px',
    overflow: 'auto',
    scrollPaddingLeft: `${LINE_WIDTH + STATUS_WIDTH}px`,
    scrollPaddingTop: '64px',
    border: `1px solid ${tokens.colorNeutralStroke2}`,
    borderRadius: tokens.borderRadiusMedium,
    [PHONE]: { scrollPaddingLeft: 0, flexShrink: 0 },
  },
  table: {
    tableLayout: 'fixed',
    borderSpacing: 0,
    minWidth: '100%',
    '& th, & td': {
      padding: '3px 4px',
      textAlign: 'left',
      verticalAlign: 'top',
      borderBottom: `1px solid ${tokens.colorNeutralStroke3}`,
    },
    '& thead': { position: 'sticky', top: 0, zIndex: 2 },
    '& thead th': { backgroundColor: tokens.colorNeutralBackground2, fontWeight: tokens.fontWeightSemibold },
  },
  pinned: {
    position: 'sticky',
    zIndex: 1,
    backgroundColor: tokens.colorNeutralBackground1,
    [PHONE]: { position: 'static' },
  },
  line: { left: 0, fontWeight: tokens.fontWeightRegular, color: tokens.colorNeutralForeground3 },
  status: { left: `${LINE_WIDTH}px`, borderRight: `1px solid ${tokens.colorNeutralStroke3}` },
  text: { padding: '4px 4px 2px', overflowWrap: 'anywhere' },
  planned: {
    display: 'inline-flex',
    alignItems: 'center',
    gap: '6px',
    '& > svg': { fontSize: '16px', color: tokens.colorBrandForeground1 },
  },
  title: { ...TRUNCATE, padding: '4px 4px 2px', minHeight: '20px' },
  select: { '& select': { ...TRUNCATE, width: '100%' } },
  unmatched: { '& select': { backgroundColor: tokens.colorStatusWarningBackground1 } },
  note: {
    fontSize: tokens.fontSizeBase200,
    lineHeight: tokens.lineHeightBase200,
    color: tokens.colorNeutralForeground2,
  },
  problem: { color: tokens.colorStatusDangerForeground1 },
});

function statusShown(row: ImportRow): [Tone | undefined, MessageKey] {
  if (row.isSaved) return ['good', row.plan?.existing ? 'transfer:outcome.saved' : 'transfer:outcome.created'];
  if (!row.plan || row.isStale) return ['unknown', 'transfer:outcome.checking'];
  if (statusOf(row) === 'error') return ['bad', 'transfer:outcome.wrong'];
  return [row.plan.outcome === 'same' ? 'good' : undefined, `transfer:outcome.${row.plan.outcome}`];
}

interface PreviewTableProps {
  session: ImportSession;
  state: ImportState;
  rows: readonly ImportRow[];
  /** The positions of the columns to show. */
  columns: readonly number[];
  onEdited: (row: ImportRow) => void;
}

export function PreviewTable({ session, state, rows, columns, onEdited }: PreviewTableProps): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const { t } = tools;
  const { table, target, recognised } = session;
  const { mapping } = state.choices;
  const isRunning = state.task === 'started';
  const labelOf = (name: string): string => {
    const label = target.fields[withoutDisplay(name)]?.label ?? name;
    return name === withoutDisplay(name) ? label : t('transfer:import.namesOf', { name: label });
  };
  const { used } = session.titles;
  const optionFor = (name: string): string =>
    used.find((other) => labelOf(other) === labelOf(name)) === name ? labelOf(name) : `${labelOf(name)} (${name})`;
  const titleOf = (column: number): string =>
    table.titles[column] || t('transfer:import.column', { number: column + 1 });
  const widthOf = (column: number): number => {
    const texts = table.rows.slice(0, MEASURED_ROWS).map(({ cells }) => cells[column] ?? '');
    const longest = Math.max(...[...texts, titleOf(column)].map(({ length }) => length + 3));
    return Math.min(WIDEST, Math.max(NARROWEST, longest * CHARACTER_WIDTH));
  };
  const widths = [LINE_WIDTH, STATUS_WIDTH, ...columns.map(widthOf)];
  const fieldOf = (column: number): string | undefined => mapping[column] && fieldOfColumn(mapping[column]);
  /** Any column can be kept as labels, except one of secrets. */
  const pairsOption = (column: number): ReactNode => {
    const value = session.titles.isSecret(recognised[column])
      ? undefined
      : session.titles.asPairs(table.titles[column] ?? '');
    return (
      value && <option value={value}>{t('transfer:import.asLabel', { name: parsePairColumn(value)?.name })}</option>
    );
  };
  /** Of a relation's two columns, the one that carries its problem and its note. */
  const carrierOf = (name: string, { cells }: ImportRow): number | undefined => {
    const candidates = columns.filter((column) => fieldOf(column) === name);
    return candidates.findLast((column) => cells[column]?.trim()) ?? candidates[0];
  };

  const renderRow = (row: ImportRow): ReactNode => {
    const [tone, word] = statusShown(row);
    const problems = statusOf(row) === 'error' ? session.problemsOf(row) : {};

    const plan = row.isStale ? undefined : row.plan;
    // Such as the protocols, where the file gives a protocol and a port.
    const changedElsewhere = Object.keys(plan?.existing ? plan.values : {})
      .map(withoutDisplay)
      .filter((name) => carrierOf(name, row) === undefined);
    return (
      <tr key={row.line}>
        <th scope="row" className={mergeClasses(styles.pinned, styles.line)}>
          <div className={styles.text}>{row.line}</div>
        </th>
        <td className={mergeClasses(styles.pinned, styles.status)}>
          <div className={styles.text}>
            {tone ? (
              <Status tone={tone}>{t(word)}</Status>
            ) : (
              <span className={styles.planned}>
                {plan?.existing ? <EditRegular /> : <AddCircleRegular />}
                {t(word)}
              </span>
            )}
            {Object.entries(problems).map(([name, value]) => (
              <div key={name} className={mergeClasses(styles.note, styles.problem)}>
                {name ? t('pair', { name: labelOf(name), value }) : value}
              </div>
            ))}

            {!row.isSaved &&
              plan?.notes.map((note) => (
                <div key={note} className={styles.note}>
                  {note}
                </div>
              ))}
            {plan &&
              changedElsewhere.map((name) => (
                <div key={name} className={styles.note}>
                  {t('pair', { name: labelOf(name), value: '' })}
                  {cellNote(session, plan, name, tools)}
                </div>
              ))}
          </div>
        </td>
        {columns.map((column) => {
          const name = fieldOf(column);
          const isCarrier = name !== undefined && carrierOf(name, row) === column;
          return (
            <td key={column}>
              <PreviewCell
                text={row.cells[column] ?? ''}
                label={t('transfer:import.cell', { name: titleOf(column), line: row.line })}
                isSecret={session.titles.isSecret(name ?? recognised[column])}
                isUsed={name !== undefined}
                isReadOnly={isRunning || row.isSaved === true}
                problem={isCarrier ? problems[name] : undefined}
                note={isCarrier && plan ? cellNote(session, plan, name, tools, row.cells[column]) : undefined}
                onEdit={(text) => {
                  session.edit(row, column, text);
                  onEdited(row);
                }}
              />
            </td>
          );
        })}
        <td />
      </tr>
    );
  };

  return (
    <div className={styles.frame}>
      <table
        className={styles.table}
        style={{ width: widths.reduce((sum, width) => sum + width) }}
        aria-label={t('transfer:import.preview')}
      >
        <colgroup>
          {widths.map((width, index) => (
            <col key={index} style={{ width }} />
          ))}
          <col />
        </colgroup>
        <thead>
          <tr>
            <th scope="col" className={mergeClasses(styles.pinned, styles.line)}>
              <div className={styles.title}>{t('transfer:import.line')}</div>
            </th>
            <th scope="col" className={mergeClasses(styles.pinned, styles.status)}>
              <div className={styles.title}>{t('transfer:status')}</div>
            </th>
            {columns.map((column) => (
              <th key={column} scope="col">
                <div className={styles.title} title={titleOf(column)}>
                  {titleOf(column)}
                </div>
                <Select
                  size="small"
                  className={mergeClasses(styles.select, !mapping[column] && !recognised[column] && styles.unmatched)}
                  aria-label={t('transfer:import.fieldFor', { name: titleOf(column) })}
                  value={mapping[column] ?? ''}
                  disabled={isRunning}
                  onChange={(_, { value }) => session.map(column, value || undefined)}
                >
                  <option value="">{t('transfer:import.leaveOut')}</option>
                  {used.map((name) => (
                    <option key={name} value={name}>
                      {optionFor(name)}
                    </option>
                  ))}
                  {pairsOption(column)}
                </Select>
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>{rows.map(renderRow)}</tbody>
      </table>
    </div>
  );
}
