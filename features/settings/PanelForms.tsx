import { Spinner } from '@fluentui/react-components';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useLocation } from 'react-router-dom';
import type { Row } from '@contract/api/json';
import type { FieldMap } from '@contract/api/metadata';
import { hasExtension } from '@contract/settings/publicSettings';
import type { Command } from '@kit/commands/commandRegistry';
import { useOnce } from '@kit/commands/useOnce';
import type { FormValues } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { OperationForm } from '@kit/form/OperationForm';
import { type Destination, saveThrough } from '@kit/form/saveChanges';
import type { Form } from '@kit/form/useForm';
import { useFresh } from '@kit/form/useFresh';
import { Modal } from '@kit/ui/Modal';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { type Tools, useTools } from '@kit/ui/useTools';
import { useOperation } from '@store/hooks';
import { refreshViewerQuietly } from '@store/startUp';
import { fieldsOf, type Panel, type PanelCommand } from './panels/panel';
import { FIELD_PARAMETER, revealField } from './revealField';

const destinationOf = ({ category, toBody, confirm }: Panel): Destination => ({
  operation: 'saveSettings',
  readWith: 'settings',
  parameters: { category },
  toBody,
  confirm,
});

function useCategory({ category }: Panel): { loaded?: { fields: FieldMap; record: Row }; failure?: ReactNode } {
  const metadata = useOperation('settingsMetadata', { category });
  const values = useOperation('settings', { category });
  const record = useFresh(values);
  const fields = metadata.data?.actions.PUT;
  if (fields && record) return { loaded: { fields, record } };
  const failed = [metadata, values].find(({ error }) => error);
  return { failure: failed && <LoadFailure error={failed.error} onRetry={failed.refetch} /> };
}

/** A test may wait long for a server that does not answer, so its button shows that it is at work. */
function usePanelCommands({ commands = [] }: Panel): (form: Form) => Command[] {
  const tools = useTools();
  const { t, notify, reportFailure } = tools;
  const [running, setRunning] = useState<readonly PanelCommand[]>([]);
  const once = useOnce();
  const run = async (command: PanelCommand, form: Form): Promise<boolean> => {
    setRunning((others) => [...others, command]);
    try {
      const text = await command.run(form, tools);
      if (text) notify({ intent: 'success', text });
      return true;
    } catch (error) {
      reportFailure(error, t(command.failed?.(form) ?? 'settings:testFailed'));
      return false;
    } finally {
      setRunning((all) => all.filter((other) => other !== command));
    }
  };
  const offered = commands.filter(({ extension }) => !extension || hasExtension(tools.viewer.settings, extension));
  return (form) =>
    offered.map((command) => {
      const reason = command.blocked?.(form);
      return {
        id: command.id,
        title: t(command.title),
        icon: running.includes(command) ? <Spinner size="extra-tiny" aria-label={t('loading')} /> : undefined,
        blocked: reason && t(reason),
        run: () => void once(() => run(command, form), command.id),
      };
    });
}

function PanelDialog({ panel, wanted, onClose }: { panel: Panel; wanted?: string; onClose: () => void }): ReactNode {
  const tools = useTools();
  const { dispatch, notify, t } = tools;
  const { loaded, failure } = useCategory(panel);
  const commands = usePanelCommands(panel);
  const isLoaded = loaded !== undefined;
  useEffect(() => (isLoaded && wanted ? revealField(wanted) : undefined), [isLoaded, wanted]);
  const frame = { title: t(panel.title), onClose: () => onClose() };
  if (!loaded) return failure && <Modal {...frame}>{failure}</Modal>;
  const save = async (changes: FormValues): Promise<boolean> => {
    const saving = { original: loaded.record, changes, fields: loaded.fields };
    if (!(await saveThrough(destinationOf(panel), saving, tools))) return false;
    await dispatch(refreshViewerQuietly());
    notify({ intent: 'success', text: t('settings:saved') });
    return true;
  };
  return <FormDialog {...frame} {...loaded} mode="edit" definition={panel} commands={commands} onSubmit={save} />;
}

export function openPanel(panel: Panel, { dialogs }: Tools, wanted?: string): Promise<void> {
  return dialogs.open((close) => <PanelDialog panel={panel} wanted={wanted} onClose={close} />);
}

/** Goes to the setting that the address names, in the tab itself or in one of its dialogs. */
function useFieldLink(panel: Panel, isLoaded: boolean): void {
  const tools = useTools();
  const location = useLocation();
  const follow = useEffectEvent((wanted: string) => {
    const dialog = fieldsOf(panel).find(
      ({ field, opens }) => opens && (field === wanted || fieldsOf(opens).some((inner) => inner.field === wanted)),
    );
    if (!dialog?.opens) return revealField(wanted);
    void openPanel(dialog.opens, tools, dialog.field === wanted ? undefined : wanted);
    return undefined;
  });
  useEffect(() => {
    const wanted = new URLSearchParams(location.search).get(FIELD_PARAMETER);
    return isLoaded && wanted ? follow(wanted) : undefined;
  }, [isLoaded, location]);
}

export function PanelTab({ panel }: { panel: Panel }): ReactNode {
  const { loaded, failure } = useCategory(panel);
  const commands = usePanelCommands(panel);
  useFieldLink(panel, loaded !== undefined);
  if (!loaded) return failure ?? <Loading />;
  return (
    <OperationForm {...loaded} definition={panel} {...destinationOf(panel)} done="settings:saved" commands={commands} />
  );
}
