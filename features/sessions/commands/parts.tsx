import { makeStyles, tokens } from '@fluentui/react-components';
import { PlayRegular } from '@fluentui/react-icons/svg/play';
import type { ReactNode } from 'react';
import type { CommandRow, Ruled } from '@contract/endpoints/sessions';
import { decodeOutput } from '@contract/sessions/commandOutput';
import { buildUrl, SERVER_PAGES } from '@contract/api/http';
import { hasExtension } from '@contract/settings/publicSettings';
import { RISK } from '@contract/sessions/sessions';
import type { Action } from '@kit/actions/action';
import type { Column, ListDefinition } from '@kit/list/definition';
import { useText } from '@kit/text/useText';
import { CodeValue, DateValue, displayText, PlainText, Status, type Tone } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { useViewer } from '@store/hooks';

/** A command of a session, or a batch command. */
type Judged = Ruled & Partial<Pick<CommandRow, 'risk_level' | 'risk_level_display'>>;

const useStyles = makeStyles({
  transcript: {
    margin: 0,
    padding: '8px 12px',
    borderRadius: tokens.borderRadiusMedium,
    backgroundColor: tokens.colorNeutralBackground3,
    fontFamily: tokens.fontFamilyMonospace,
    fontSize: '13px',
    lineHeight: '18px',
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
  },
  stored: {
    color: tokens.colorNeutralForeground3,
    fontSize: tokens.fontSizeBase200,
    whiteSpace: 'normal',
    overflowWrap: 'anywhere',
  },
});

const isDangerous = (command: Judged): boolean => command.risk_level === RISK.dangerous;

const OUTCOME_TONES: Readonly<Record<string, Tone>> = {
  ran: 'good',
  approved: 'warning',
  denied: 'bad',
  rejected: 'bad',
};

/** What became of a command. A core tells only whether it met a rule. */
export function Ruling({ row }: { row: Judged }): ReactNode {
  const text = row.outcome_display ?? row.risk_level_display ?? '';
  // The reviewer's username, as in `Name(username)`, is left to the tooltip.
  const shown = text.replace(/(?<=\S)\([^()]*\)/, '');
  return (
    <Status tone={OUTCOME_TONES[row.outcome ?? ''] ?? 'bad'} hint={text}>
      {shown}
    </Status>
  );
}

/** Whether a filter or a reviewer had a say in it. */
export const wasRuledOn = (command: Judged): boolean =>
  command.outcome ? command.outcome !== 'ran' : isDangerous(command);

export function CommandText({ input, output = '' }: { input: string; output?: string }): ReactNode {
  return <pre className={useStyles().transcript}>{`$ ${input}\n${output}`.trimEnd()}</pre>;
}

function Transcript({ row }: { row: CommandRow }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const stored = row.output;
  const decoded = hasExtension(useViewer().settings, 'ownSessions') ? undefined : decodeOutput(stored);
  return (
    <>
      {wasRuledOn(row) && <Ruling row={row} />}
      <CommandText input={row.input} output={decoded ?? stored} />
      {decoded !== undefined && <div className={styles.stored}>{t('sessions:storedAsBase64', { stored })}</div>}
    </>
  );
}

export function Risk(props: FormatterProps<CommandRow>): ReactNode {
  const text = displayText(props);
  return isDangerous(props.row) ? <Status tone="bad">{text}</Status> : <PlainText text={text} />;
}

/** The API gives Unix seconds here. */
function Time({ row }: FormatterProps<CommandRow>): ReactNode {
  return <DateValue value={new Date(row.timestamp * 1000).toISOString()} />;
}

export function OpenSession(): ReactNode {
  return useText()('open');
}

const recordedHere = { permission: 'audit', extension: 'ownSessions' } as const;

export const inputColumn: Column<CommandRow> = { field: 'input', cell: CodeValue };
export const timeColumn: Column<CommandRow> = { field: 'timestamp', cell: Time };
export const outcomeColumn: Column<CommandRow> = { field: 'outcome', cell: Ruling, access: recordedHere };

/** A core ignores `search` on commands. */
export const commandParts: Partial<ListDefinition<CommandRow>> = {
  expanded: Transcript,
  locked: ['outcome'],
  isMarked: (command) => isDangerous(command) && command.outcome !== 'approved',
  searchAs: 'input',
};

export const replayFromCommand: Action<CommandRow> = {
  id: 'replay',
  title: 'sessions:replayFromHere',
  icon: <PlayRegular />,
  keys: 'p',
  target: 'one',
  access: recordedHere,
  run({ row }) {
    const parameters = { id: row.session, command: row.id, oid: row.org_id };
    window.open(buildUrl(SERVER_PAGES.replay, parameters), '_blank', 'noopener');
  },
};
