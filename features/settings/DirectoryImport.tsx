import { Button, makeStyles, MessageBar, MessageBarBody, Spinner } from '@fluentui/react-components';
import { type ReactNode, useEffect, useState } from 'react';
import { errorText, serverMessage } from '@contract/api/errors';
import { isList, isObject, type Json } from '@contract/api/json';
import type { DirectoryUserRow } from '@contract/endpoints/settings';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import type { ListDefinition } from '@kit/list/definition';
import { ResourceList } from '@kit/list/ResourceList';
import { useTableKey } from '@kit/list/views/useViewQuery';
import { Modal } from '@kit/ui/Modal';
import { LoadFailure, Placeholder } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { DisplayValue, markWhenTrue } from '@kit/values/basicFormatters';
import { isApiError } from '@store/apiError';
import { useAppSelector, useSend } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { pause } from '@store/retry';
import { rowsUnticked, selectTickedKeys } from '@store/tables';
import { openPanel } from './PanelForms';
import type { Panel } from './panels/panel';

const POLL_DELAY = 2000;

const source = { resource: 'directoryUsers' } as const;

const definition: ListDefinition<DirectoryUserRow> = {
  id: 'directoryUsers',
  columns: [
    { field: 'username', title: 'settings:username', cell: DisplayValue },
    { field: 'name', title: 'settings:import.name' },
    { field: 'email', title: 'settings:import.email' },
    { field: 'existing', title: 'settings:import.existing', cell: markWhenTrue('good') },
  ],
  empty: 'settings:import.empty',
};

const useStyles = makeStyles({
  body: { display: 'flex', height: 'min(58vh, 640px)', minHeight: '320px' },
  faults: { margin: 0, paddingLeft: '16px', maxHeight: '96px', overflowY: 'auto' },
  bar: { flexShrink: 0 },
});

/** Waits until the server has read the directory. Each round after the first makes it read afresh. */
function useReading(round: number): { error?: unknown } | undefined {
  const send = useSend();
  const [ended, setEnded] = useState<{ round: number; error?: unknown }>();
  useEffect(() => {
    let isWanted = true;
    const read = async (): Promise<void> => {
      if (round > 0) await send(operationApi('forgetDirectory'));
      while (isWanted) {
        try {
          // That spelling is the API's.
          return void (await send(operationApi('readDirectory'), {
            parameters: { cache_police: 1, limit: 1, offset: 0 },
          }));
        } catch (error) {
          if (!isApiError(error) || error.status !== 409) throw error;
          await pause(POLL_DELAY);
        }
      }
    };
    read().then(
      () => isWanted && setEnded({ round }),
      (error: unknown) => isWanted && setEnded({ round, error }),
    );
    return () => void (isWanted = false);
  }, [send, round]);
  return ended?.round === round ? ended : undefined;
}

/** The users that could not be imported come as one `{username: cause}` each. */
function faultsIn(body: Json | undefined): [username: string, cause: Json | undefined][] {
  return isObject(body) && isList(body.errors)
    ? body.errors.filter(isObject).flatMap((fault) => Object.entries(fault))
    : [];
}

export default function DirectoryImport({ schedule, onClose }: { schedule: Panel; onClose: () => void }): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const { send, notify, reportFailure, t, viewer } = tools;
  const table = useTableKey(definition.id);
  const ticked = useAppSelector((state) => selectTickedKeys(state, table));
  const [round, setRound] = useState(0);
  const reading = useReading(round);
  const [refusal, setRefusal] = useState<Json>();
  const [isImporting, setImporting] = useState(false);

  const importTicked = async (): Promise<void> => {
    if (isImporting) return;
    setImporting(true);
    setRefusal(undefined);
    try {
      const answer = await send(operationApi('importDirectoryUsers'), { body: { username_list: [...ticked] } });
      notify({ intent: 'success', text: serverMessage(answer) });
      tools.dispatch(rowsUnticked({ table }));
    } catch (error) {
      if (isApiError(error) && faultsIn(error.body).length > 0) setRefusal(error.body);
      else reportFailure(error, t('settings:import.failed'));
    } finally {
      setImporting(false);
    }
  };
  const commands: Command[] = [
    {
      id: 'import',
      title: ticked.size > 0 ? t('settings:import.ticked', { count: ticked.size }) : t('action.import'),
      icon: isImporting ? <Spinner size="extra-tiny" aria-label={t('loading')} /> : undefined,
      keys: 'mod+enter',
      blocked: ticked.size === 0 ? t('settings:import.tickFirst') : undefined,
      run: () => void importTicked(),
    },
    { id: 'reread', title: t('settings:import.reread'), run: () => setRound(round + 1) },
    { id: 'schedule', title: t('settings:dialog.directorySync'), run: () => void openPanel(schedule, tools) },
  ];
  const buttons = (
    <>
      {commands.map((command, index) => (
        <CommandButton key={command.id} command={command} appearance={index === 0 ? 'primary' : undefined} />
      ))}
      <Button onClick={() => onClose()}>{t('close')}</Button>
    </>
  );
  const { organisation } = viewer;
  const title = t('settings:import.title');
  return (
    <Modal title={title} size="wide" buttons={buttons} onClose={() => onClose()}>
      <CommandScope title={title} rank="page" commands={commands} />
      <span>
        {organisation?.is_root ? t('settings:import.inRoot') : t('settings:import.into', { name: organisation?.name })}
      </span>
      {refusal !== undefined && (
        <MessageBar className={styles.bar} intent="warning" layout="multiline" role="alert">
          <MessageBarBody>
            {serverMessage(refusal)} {t('settings:import.refused')}
            <ul className={styles.faults}>
              {faultsIn(refusal).map(([name, cause]) => (
                <li key={name}>{t('pair', { name, value: errorText(cause) })}</li>
              ))}
            </ul>
          </MessageBarBody>
        </MessageBar>
      )}
      <div className={styles.body}>
        {!reading ? (
          <Placeholder icon={<Spinner aria-hidden />} title={t('settings:import.reading')} />
        ) : reading.error ? (
          <LoadFailure error={reading.error} onRetry={() => setRound(round + 1)} />
        ) : (
          <ResourceList source={source} definition={definition} picker={table} />
        )}
      </div>
    </Modal>
  );
}
