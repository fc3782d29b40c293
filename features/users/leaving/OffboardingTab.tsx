import { makeStyles } from '@fluentui/react-components';
import { type ReactNode, useMemo } from 'react';
import type { UserRow } from '@contract/endpoints/identity';
import type { Offboarding } from '@contract/identity/leaving';
import { CommandButton } from '@kit/commands/CommandControls';
import { CommandScope } from '@kit/commands/CommandScope';
import type { ShownRecord } from '@kit/detail/record';
import { type LocalColumn, LocalList } from '@kit/list/LocalList';
import { formatDate } from '@kit/text/dates';
import type { Translate } from '@kit/text/useText';
import { LoadFailure, Loading, Placeholder } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { Status } from '@kit/values/basicFormatters';
import { useOperation } from '@store/hooks';
import { useIntervalWhileShown } from '@store/pagePresence';
import { lineCommands, reportCommands } from './commands';
import { type Line, linesOf, TONES } from './lines';

const REFRESH = { busy: 1500, idle: 30_000 };

const useStyles = makeStyles({
  row: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '8px 16px', marginBottom: '12px' },
});

const keyOf = ({ key }: Line): string => key;

function columnsFor(t: Translate): LocalColumn<Line>[] {
  const stateText = ({ state }: Line): string => t(`users:leaving.state.${state}`);
  return [
    { field: 'name', title: 'users:leaving.column.name', text: ({ name }) => name },
    { field: 'kind', title: 'users:leaving.column.kind', text: ({ kind }) => t(`users:leaving.kind.${kind}`) },
    { field: 'place', title: 'users:leaving.column.place', text: ({ place }) => place },
    {
      field: 'state',
      title: 'users:leaving.column.state',
      text: stateText,
      cell: (line) => <Status tone={TONES[line.state]}>{stateText(line)}</Status>,
    },
    { field: 'note', title: 'users:leaving.column.note', text: ({ note }) => note },
    { field: 'detail', title: 'users:leaving.column.detail', text: ({ detail }) => detail },
  ];
}

function Summary({ report, lines }: { report: Offboarding; lines: readonly Line[] }): ReactNode {
  const { t, language } = useTools();
  const { hosts, secrets, secret_count, other_organisations } = report;
  const count = (...states: Line['state'][]): number => lines.filter(({ state }) => states.includes(state)).length;
  const checked = count('checked');
  const left = count('found', 'removing', 'kept');
  const exposed = count('exposed', 'byHand', 'rotating') + secret_count - secrets.length;
  return (
    <div className={useStyles().row}>
      <span>
        {t('users:leaving.summary', { name: report.created_by, date: formatDate(report.date_created, language) })}
      </span>
      <Status tone={checked === hosts.length ? 'good' : 'warning'}>
        {t('users:leaving.hostsChecked', { checked, total: hosts.length })}
      </Status>
      <Status tone={left === 0 ? 'good' : 'warning'}>{t('users:leaving.left', { total: left })}</Status>
      <Status tone={exposed === 0 ? 'good' : 'warning'}>{t('users:leaving.exposed', { total: exposed })}</Status>
      {secret_count > secrets.length && (
        <span>{t('users:leaving.moreSecrets', { shown: secrets.length, total: secret_count })}</span>
      )}
      {other_organisations > 0 && <span>{t('users:leaving.others', { total: other_organisations })}</span>}
    </div>
  );
}

export default function OffboardingTab({ id, record }: ShownRecord<UserRow>): ReactNode {
  const tools = useTools();
  const { t, language } = tools;
  const { data, isCurrent, error, refetch } = useOperation('offboarding', { id });
  const report = isCurrent ? data?.offboarding : undefined;
  const lines = useMemo(() => (report ? linesOf(report, t, language) : []), [report, t, language]);
  const columns = useMemo(() => columnsFor(t), [t]);
  const isBusy = lines.some(({ state }) => TONES[state] === 'unknown');
  useIntervalWhileShown(refetch, isBusy ? REFRESH.busy : REFRESH.idle);
  if (report === null) return <Placeholder title={t('users:leaving.none')} detail={t('users:leaving.none.detail')} />;
  if (!report) return error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />;
  const commands = reportCommands(record, lines, tools);
  return (
    <>
      <CommandScope title={t('navigation:offboarding')} rank="page" commands={commands} />
      <Summary report={report} lines={lines} />
      <LocalList
        id="offboarding"
        rows={lines}
        keyOf={keyOf}
        columns={columns}
        empty="users:leaving.nothing"
        isSelectable
        tools={() => commands.map((command) => <CommandButton key={command.id} command={command} />)}
        commandsFor={(chosen) => lineCommands(id, chosen, tools)}
      />
    </>
  );
}
