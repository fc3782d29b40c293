import { Button, Spinner } from '@fluentui/react-components';
import { type ReactNode, useId } from 'react';
import type { Row } from '@contract/api/json';
import type { FieldMap } from '@contract/api/metadata';
import { useMetadata } from '@store/hooks';
import type { Source } from '@store/send';
import { CommandButton } from '../commands/CommandControls';
import type { Command } from '../commands/commandRegistry';
import { CommandScope } from '../commands/CommandScope';
import { type MessageKey, useText } from '../text/useText';
import { useDialogs } from '../ui/dialogs';
import { Modal } from '../ui/Modal';
import { LoadFailure } from '../ui/Placeholder';
import type { FormDefinition, FormValues } from './definition';
import { FormFields } from './FormFields';
import { discardQuestion } from './unsavedWork';
import { type Form, useForm } from './useForm';

interface FormDialogProps<Item = Row> {
  title: string;
  /** `new` sends every value and `edit` the changed ones. `view` is read-only and has no buttons. */
  mode: 'new' | 'edit' | 'view';
  definition: FormDefinition<Item>;
  /** What is edited or viewed, or what a new record starts from. */
  record?: NoInfer<Partial<Item>>;
  /** Supplies the metadata. Without it or `fields`, each field has to bring its own. */
  source?: Source;
  fields?: FieldMap;
  /** The buttons between the main one and Cancel. */
  commands?: (form: Form) => readonly Command[];
  confirm?: MessageKey;
  /** Stands above the cause of a failure, for a dialog that does not save a record. */
  failed?: MessageKey;
  /** While it throws, the dialog stays open and shows why. */
  onSubmit?: (values: NoInfer<FormValues<Item>>) => Promise<unknown>;
  onClose: (isSaved?: boolean) => void;
}

const NO_FIELDS: FieldMap = {};

function LoadedDialog({
  title,
  mode,
  definition,
  record,
  fields,
  commands,
  confirm = 'save',
  failed = mode === 'new' ? 'form.createFailed' : 'form.updateFailed',
  onSubmit,
  onClose,
}: FormDialogProps & { fields: FieldMap }): ReactNode {
  const t = useText();
  const dialogs = useDialogs();
  const formId = useId();
  const form = useForm({ definition, fields, ...(mode === 'new' ? { template: record } : { record }) });
  const { element, isDirty, isSubmitting } = form;
  const save = async (): Promise<void> => {
    if (onSubmit && (await form.submit(onSubmit, failed))) onClose(true);
  };
  const dismiss = async (): Promise<void> => {
    if (!isDirty || (await dialogs.confirm(discardQuestion(t)))) onClose(false);
  };
  const further = commands?.(form) ?? [];
  const buttons = mode !== 'view' && (
    <>
      <Button
        type="submit"
        form={formId}
        appearance="primary"
        icon={isSubmitting ? <Spinner size="tiny" /> : undefined}
      >
        {t(confirm)}
      </Button>
      {further.map((command) => (
        <CommandButton key={command.id} command={command} />
      ))}
      <Button onClick={() => onClose(false)}>{t('cancel')}</Button>
    </>
  );
  return (
    <Modal title={title} size="medium" buttons={buttons} onClose={() => void dismiss()}>
      <CommandScope
        title={title}
        rank="part"
        commands={
          mode === 'view'
            ? []
            : [{ id: 'save', title: t(confirm), keys: 'mod+enter', run: () => void save() }, ...further]
        }
      />
      <form
        id={formId}
        ref={element}
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          void save();
        }}
      >
        <FormFields form={form} isReadOnly={mode === 'view'} />
      </form>
    </Modal>
  );
}

function DescribedDialog(props: FormDialogProps & { source: Source }): ReactNode {
  const { data, error, refetch } = useMetadata(props.source);
  if (error)
    return (
      <Modal title={props.title} onClose={() => props.onClose(false)}>
        <LoadFailure error={error} onRetry={refetch} />
      </Modal>
    );
  return data && <LoadedDialog {...props} fields={data.actions.POST ?? data.actions.GET ?? NO_FIELDS} />;
}

export function FormDialog<Item = Row>(props: FormDialogProps<Item>): ReactNode;
export function FormDialog({ source, ...props }: FormDialogProps): ReactNode {
  return source ? (
    <DescribedDialog {...props} source={source} />
  ) : (
    <LoadedDialog {...props} fields={props.fields ?? NO_FIELDS} />
  );
}
