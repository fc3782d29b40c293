import { Button, makeStyles, Select } from '@fluentui/react-components';
import { HistoryRegular } from '@fluentui/react-icons/svg/history';
import { PlayRegular } from '@fluentui/react-icons/svg/play';
import { type ReactNode, useRef, useState } from 'react';
import { type Row, textOf } from '@contract/json';
import { CommandButton, CommandMenu } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { useDraftText } from '@kit/form/useDraft';
import { describeError } from '@kit/text/describeError';
import { useText } from '@kit/text/useText';
import { TreeView } from '@kit/tree/TreeView';
import { useTree } from '@kit/tree/useTree';
import { type TreeSource, useTreeItems } from '@kit/tree/useTreeItems';
import { PageFrame } from '@kit/ui/PageFrame';
import { LoadFailure, Loading, Placeholder } from '@kit/ui/Placeholder';
import { SplitView } from '@kit/ui/SplitView';
import { useClient, useOperation, usePage } from '@store/hooks';
import { LogControls } from '../log/LogControls';
import { LogView } from '../log/LogView';
import { NO_TEXT, type Span, type TerminalText } from '../log/terminalText';
import { useTaskLog } from '../log/useTaskLog';
import { CommandEditor } from './CommandEditor';
import { type Children, hostsIn, tickOf, toggled } from './hostChoice';

const RED = 1;
const NOTHING: readonly string[] = [];

/** The size of terminal that a core gives the command. The pane wraps whatever is wider. */
const RUNS = { resource: 'batchCommands', parameters: { rows: 30, cols: 120 } } as const;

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
  controls: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '8px' },
  runAs: { display: 'flex', alignItems: 'center', gap: '8px', marginRight: 'auto' },
});

const isUsable = ({ protocol, login_mode }: Row): boolean => protocol === 'ssh' && login_mode === 'auto';

const notice = (span: Span): TerminalText => ({ ...NO_TEXT, blocks: [[span]] });

interface HostTreeProps {
  source: TreeSource;
  items: Children;
  ticked: ReadonlySet<string>;
  onChange: (ticked: Set<string>) => void;
}

function HostTree({ source, items, ticked, onChange }: HostTreeProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  return (
    <TreeView
      title={useText()('jobs:hosts')}
      tree={useTree(source, NOTHING, () => false)}
      elementRef={element}
      isSelected={() => false}
      tickOf={(item) => tickOf(item, items, ticked)}
      onSelect={(item) => item && onChange(toggled(item, items, ticked))}
    />
  );
}

function RecentCommands({ onChoose }: { onChoose: (command: string) => void }): ReactNode {
  const t = useText();
  const { data } = usePage({ resource: 'batchCommands', parameters: { limit: 15 } });
  const commands = [...new Set(data?.results.map(({ command }) => textOf(command)))].map((command): Command => ({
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

function Runner({ systemUsers }: { systemUsers: readonly Row[] }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const client = useClient();
  const editor = useRef<HTMLTextAreaElement>(null);
  const isStarting = useRef(false);
  const [runAs, setRunAs] = useState(() => textOf(systemUsers.find(isUsable)?.id));
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const [command, setCommand] = useDraftText('command');
  /** What the pane shows in place of the chosen hosts. */
  const [shown, setShown] = useState<{ run?: string; problem?: string }>({});
  const log = useTaskLog(shown.run);
  const source: TreeSource = {
    operation: 'myTreeWithAssets',
    parameters: { cache_policy: 1, system_user: runAs },
    refreshParameters: { rebuild_tree: 1 },
    isWhole: true,
  };
  const { children } = useTreeItems(source, NOTHING);
  // A host that this system user cannot reach keeps its tick for when the choice comes back, but is no target.
  const targets = [...hostsIn(children.get('') ?? [], children)].filter(([id]) => ticked.has(id));

  const start = async (): Promise<void> => {
    if (targets.length === 0) return setShown({ problem: t('jobs:batch.noTargets') });
    if (!command.trim()) return setShown({ problem: t('jobs:batch.noCommand') });
    if (isStarting.current) return;
    isStarting.current = true;
    try {
      setShown({
        run: textOf((await client.create(RUNS, { hosts: targets.map(([id]) => id), run_as: runAs, command })).id),
      });
    } catch (error) {
      setShown({ problem: describeError(error, t) });
    } finally {
      isStarting.current = false;
    }
  };
  const paneText = (): TerminalText => {
    if (shown.problem) return notice({ text: shown.problem, colour: RED });
    if (shown.run) return log.text.blocks.length > 0 ? log.text : notice({ text: t('jobs:batch.waiting') });
    const names = targets.map(([, name]) => name).join(', ');
    return notice({ text: names ? t('jobs:batch.targets', { count: targets.length, names }) : t('jobs:batch.hint') });
  };
  const changing =
    <Value,>(set: (value: Value) => void) =>
    (value: Value): void => {
      set(value);
      setShown({});
    };

  const run: Command = {
    id: 'run',
    title: t('jobs:batch.run'),
    icon: <PlayRegular />,
    keys: 'mod+enter',
    run: () => void start(),
  };
  const write: Command = { id: 'write', title: t('jobs:batch.write'), keys: 'e', run: () => editor.current?.focus() };
  return (
    <PageFrame actions={shown.run && <LogControls id={shown.run} log={log} />}>
      <CommandScope title={t('navigation:batchCommand')} rank="page" commands={[run, write]} />
      <SplitView side={<HostTree source={source} items={children} ticked={ticked} onChange={changing(setTicked)} />}>
        <div className={styles.main}>
          <LogView label={t('jobs:batch.output')} text={paneText()} />
          <CommandEditor value={command} onChange={setCommand} elementRef={editor} />
          <div className={styles.controls}>
            <label className={styles.runAs}>
              {t('jobs:runAs')}
              <Select value={runAs} onChange={(_, { value }) => changing(setRunAs)(value)}>
                {systemUsers.map((user) => (
                  <option key={textOf(user.id)} value={textOf(user.id)} disabled={!isUsable(user)}>
                    {`${textOf(user.name)}(${textOf(user.username) || '*'})`}
                  </option>
                ))}
              </Select>
            </label>
            <RecentCommands onChoose={setCommand} />
            <CommandButton command={run} appearance="primary" />
          </div>
        </div>
      </SplitView>
    </PageFrame>
  );
}

export default function BatchCommandPage(): ReactNode {
  const t = useText();
  const { data, error, refetch } = useOperation<Row[]>('mySystemUsers');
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
