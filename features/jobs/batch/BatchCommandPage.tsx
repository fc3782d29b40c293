import { Button, makeStyles, Select, tokens } from '@fluentui/react-components';
import { HistoryRegular } from '@fluentui/react-icons/svg/history';
import { PlayRegular } from '@fluentui/react-icons/svg/play';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { BatchCommandRow } from '@contract/endpoints/jobs';
import type { GrantedSystemUser } from '@contract/endpoints/permissions';
import { isOver } from '@contract/jobs/jobs';
import type { TreeItem } from '@contract/api/tree';
import { MASK } from '@contract/sessions/mask';
import { CommandButton, CommandMenu } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { useOnce } from '@kit/commands/useOnce';
import { useDraftText } from '@kit/form/useDraft';
import { describeError } from '@kit/text/describeError';
import { useText } from '@kit/text/useText';
import { TreeView } from '@kit/tree/TreeView';
import { useTree } from '@kit/tree/useTree';
import { PageFrame } from '@kit/ui/PageFrame';
import { LoadFailure, Loading, Placeholder } from '@kit/ui/Placeholder';
import { SplitView } from '@kit/ui/SplitView';
import { useTools } from '@kit/ui/useTools';
import { readableName } from '@kit/values/NameParts';
import { useOperation } from '@store/hooks';
import { LogControls } from '../log/LogControls';
import { LogView } from '../log/LogView';
import { NO_TEXT, type Span, type TerminalText } from '../log/terminalText';
import { useTaskLog } from '../log/useTaskLog';
import { CommandEditor } from './CommandEditor';
import { RUN_PARAMETER, RunList } from './RunList';
import { startRun } from './startRun';
import { type HostChoice, useHostChoice } from './useHostChoice';
import { useMyRuns } from './useMyRuns';

const RED = 1;
const NOTHING: readonly string[] = [];

const useStyles = makeStyles({
  main: {
    flex: 1,
    minWidth: 0,
    minHeight: 0,
    display: 'flex',
    flexDirection: 'column',
    gap: '8px',
    paddingBottom: '12px',
  },
  nextRun: {
    flexShrink: 0,
    maxHeight: '60px',
    overflowY: 'auto',
    overflowWrap: 'anywhere',
    color: tokens.colorNeutralForeground2,
    '&[role="alert"]': { color: tokens.colorStatusDangerForeground1 },
  },
  controls: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', justifyContent: 'flex-end', gap: '8px' },
  runAs: { display: 'flex', alignItems: 'center', gap: '8px', marginRight: 'auto' },
});

const isUsable = ({ protocol, login_mode }: GrantedSystemUser): boolean => protocol === 'ssh' && login_mode === 'auto';

const notice = (span: Span): TerminalText => ({ ...NO_TEXT, blocks: [[span]] });

function HostTree({ hosts, onToggle }: { hosts: HostChoice; onToggle: (item: TreeItem) => void }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  return (
    <TreeView
      title={useText()('jobs:hosts')}
      tree={useTree(hosts.source, NOTHING, () => false)}
      elementRef={element}
      isSelected={() => false}
      tickOf={hosts.tickOf}
      onSelect={(item) => item && onToggle(item)}
    />
  );
}

function RecentCommands({
  runs,
  onChoose,
}: {
  runs: readonly BatchCommandRow[];
  onChoose: (command: string) => void;
}): ReactNode {
  const t = useText();
  // One whose credentials the server has masked would run with the mask in their place.
  const whole = runs.flatMap(({ command }) => (command.includes(MASK) ? [] : command));
  const commands = [...new Set(whole)].map((command): Command => ({
    id: command,
    title: command.slice(0, 80),
    run: () => onChoose(command),
  }));
  if (commands.length === 0) return null;
  return (
    <CommandMenu commands={commands}>
      <Button icon={<HistoryRegular />}>{t('jobs:batch.recent')}</Button>
    </CommandMenu>
  );
}

function Runner({ systemUsers }: { systemUsers: readonly GrantedSystemUser[] }): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const { t } = tools;
  const editor = useRef<HTMLTextAreaElement>(null);
  const once = useOnce();
  const [runAs, setRunAs] = useState(() => systemUsers.find(isUsable)?.id ?? '');
  const [command, setCommand] = useDraftText('command');
  const [problem, setProblem] = useState<string>();
  const [query, setQuery] = useSearchParams();
  const shownRun = query.get(RUN_PARAMETER) ?? undefined;
  const log = useTaskLog(shownRun);
  const myRuns = useMyRuns();
  const refreshRuns = useEffectEvent(myRuns.refresh);
  useEffect(() => {
    if (log.state && isOver(log.state)) refreshRuns();
  }, [log.state]);
  const hosts = useHostChoice(runAs);
  const targets = [...hosts.targets];
  const [pendingTicks, setPendingTicks] = useState(0);

  const refuse = (text: string): false => {
    setProblem(text);
    return false;
  };
  const start = async (): Promise<boolean> => {
    // The hosts of a node that was just ticked, or unticked, are not known yet.
    if (pendingTicks > 0) return refuse(t('jobs:batch.stillTicking'));
    if (targets.length === 0) return refuse(t('jobs:batch.noTargets'));
    if (!command.trim()) return refuse(t('jobs:batch.noCommand'));
    setProblem(undefined);
    try {
      const { run, missing } = await startRun(
        { hosts: targets.map(([id]) => id), run_as: runAs, command },
        hosts.isByLevel,
        myRuns,
        tools,
      );
      if (run) setQuery({ ...Object.fromEntries(query), [RUN_PARAMETER]: run.id }, { replace: true });
      if (missing.length > 0) {
        const names = targets.flatMap(([id, name]) => (missing.includes(id) ? name : [])).join(', ');
        setProblem(t('jobs:batch.leftOut', { names }));
        hosts.drop(missing);
      }
      return run !== undefined;
    } catch (error) {
      return refuse(describeError(error, t));
    }
  };
  const names = targets.map(([, name]) => name).join(', ');
  const nextRun = problem ?? (names ? t('jobs:batch.targets', { count: targets.length, names }) : t('jobs:batch.hint'));
  const paneText = (): TerminalText => {
    if (!shownRun) return notice({ text: nextRun, colour: problem ? RED : undefined });
    return log.text.blocks.length > 0 ? log.text : notice({ text: t('jobs:batch.waiting') });
  };
  const changing =
    <Value,>(set: (value: Value) => void) =>
    (value: Value): void => {
      set(value);
      setProblem(undefined);
    };

  const toggle = (item: TreeItem): void => {
    setPendingTicks((count) => count + 1);
    void hosts
      .toggle(item)
      .then(
        () => setProblem(undefined),
        (error: unknown) => refuse(describeError(error, t)),
      )
      .finally(() => setPendingTicks((count) => count - 1));
  };

  const run: Command = {
    id: 'run',
    title: t('jobs:batch.run'),
    icon: <PlayRegular />,
    keys: 'mod+enter',
    run: () => void once(start),
  };
  const write: Command = { id: 'write', title: t('jobs:batch.write'), keys: 'e', run: () => editor.current?.focus() };
  return (
    <PageFrame actions={shownRun && <LogControls id={shownRun} log={log} />}>
      <CommandScope title={t('navigation:batchCommand')} rank="page" commands={[run, write]} />
      <SplitView side={<HostTree hosts={hosts} onToggle={toggle} />}>
        <div className={styles.main}>
          <RunList runs={myRuns.runs} showOlder={myRuns.showOlder} />
          <LogView key={shownRun} label={t('jobs:batch.output')} text={paneText()} />
          {shownRun && (
            <div className={styles.nextRun} role={problem ? 'alert' : undefined}>
              {nextRun}
            </div>
          )}
          <CommandEditor value={command} onChange={setCommand} elementRef={editor} />
          <div className={styles.controls}>
            <label className={styles.runAs}>
              {t('jobs:runAs')}
              <Select value={runAs} onChange={(_, { value }) => changing(setRunAs)(value)}>
                {systemUsers.map((user) => (
                  <option key={user.id} value={user.id} disabled={!isUsable(user)}>
                    {readableName(`${user.name}(${user.username})`)}
                  </option>
                ))}
              </Select>
            </label>
            <RecentCommands runs={myRuns.runs ?? []} onChoose={setCommand} />
            <CommandButton command={run} appearance="primary" />
          </div>
        </div>
      </SplitView>
    </PageFrame>
  );
}

export default function BatchCommandPage(): ReactNode {
  const t = useText();
  const { data, error, refetch } = useOperation('mySystemUsers');
  if (data?.some(isUsable)) return <Runner systemUsers={data} />;
  return (
    <PageFrame>
      {error ? (
        <LoadFailure error={error} onRetry={refetch} />
      ) : data ? (
        <Placeholder title={t('jobs:batch.noSystemUser')} detail={t('jobs:batch.noSystemUser.detail')} />
      ) : (
        <Loading />
      )}
    </PageFrame>
  );
}
