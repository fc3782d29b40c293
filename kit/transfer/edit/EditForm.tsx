import { Button, Checkbox, makeStyles, ProgressBar, tokens } from '@fluentui/react-components';
import { type ReactNode, useId, useMemo, useState } from 'react';
import { fullNameOf, type ResourceName } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import type { FieldMap } from '@contract/api/metadata';
import type { Send } from '@store/send';
import { CommandScope } from '../../commands/CommandScope';
import { confirmWrites, Consequences, useSteady } from '../../consequences/Consequences';
import type { FormDefinition, FormField } from '../../form/definition';
import { FormFields } from '../../form/FormFields';
import { discardQuestion } from '../../form/unsavedWork';
import { useForm } from '../../form/useForm';
import type { Translate } from '../../text/useText';
import { Modal } from '../../ui/Modal';
import { useTools } from '../../ui/useTools';
import { type TitleOf, useTitleOf } from '../../values/useTitleOf';
import { type FieldEdit, isListField, patchFor, type Way, WAYS } from './edits';
import { EditTable } from './EditTable';

const useStyles = makeStyles({
  ticks: { display: 'flex', flexWrap: 'wrap', gap: '0 8px', margin: 0, padding: 0, border: 'none' },
  legend: { padding: 0, color: tokens.colorNeutralForeground2 },
});

const wayOf = (field: string): string => `${field}:way`;

/** A group for each field, which shows while the field is ticked. A list's group starts with the way to change it. */
function definitionFor(
  { resource, offered, fields }: Pick<EditFormProps, 'resource' | 'offered' | 'fields'>,
  ticked: readonly string[],
  titleOf: TitleOf,
  t: Translate,
): FormDefinition {
  const groups = offered.map((declared) => {
    const { field } = declared;
    const when = (): boolean => ticked.includes(field);
    if (!isListField(resource, field, fields[field] ?? { type: 'field' })) return { fields: [{ ...declared, when }] };
    const choices = WAYS.map((value) => ({ value, display_name: t(`transfer:way.${value}`) }));
    const label = t('transfer:way', { name: titleOf(declared) });
    const way: FormField = {
      field: wayOf(field),
      when,
      isLocal: true,
      initial: 'add',
      metadata: { type: 'choice', label, choices },
    };
    const required: FormField['required'] = ({ values }) => values[wayOf(field)] !== 'replace';
    return { fields: [way, { required, ...declared, when }] };
  });
  return { groups };
}

export type OfferedField = FormField & Pick<FieldEdit, 'fallback'>;

interface EditFormProps {
  resource: ResourceName;
  offered: readonly OfferedField[];
  fields: FieldMap;
  rows: ReadonlyMap<string, Row>;
  send: Send;
  /** How many records are dealt with, while it runs. */
  done: number | undefined;
  onApply: (edits: FieldEdit[]) => Promise<void>;
  onStop: () => void;
  onClose: () => void;
}

export function EditForm({
  resource,
  offered,
  fields,
  rows,
  send,
  done,
  onApply,
  onStop,
  onClose,
}: EditFormProps): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const { t, dialogs } = tools;
  const formId = useId();
  const [ticked, setTicked] = useState<readonly string[]>([]);
  const titleOf = useTitleOf(resource, fields);
  const definition = useMemo(
    () => definitionFor({ resource, offered, fields }, ticked, titleOf, t),
    [resource, offered, fields, ticked, titleOf, t],
  );
  const form = useForm({ definition, fields });
  const { element, isDirty, state } = form;
  const edits = ticked.map((field): FieldEdit => ({
    field,
    metadata: fields[field] ?? { type: 'field' },
    value: state.values[field],
    way: state.values[wayOf(field)] as Way | undefined,
    fallback: offered.find((each) => each.field === field)?.fallback,
  }));
  const lines = [...rows].map(([id, row]) => ({
    id,
    name: fullNameOf(resource, row),
    patch: patchFor(resource, row, edits),
  }));
  const changing = lines.filter(({ patch }) => patch);
  const isRunning = done !== undefined;
  const canApply = ticked.length > 0 && !isRunning;
  const writes = useSteady(
    changing.map(({ id, patch }) => ({ kind: 'update', resource, record: { id }, values: patch?.after })),
  );
  const submit = async (): Promise<unknown> => (await confirmWrites(writes, tools, 'apply')) && onApply(edits);
  const apply = (): void => void (canApply && form.submit(submit, 'form.updateFailed'));
  const dismiss = async (): Promise<void> => {
    if (isRunning) onStop();
    else if (!isDirty || (await dialogs.confirm(discardQuestion(t)))) onClose();
  };

  const title = t('action.updateSelected');
  const buttons = (
    <>
      <Button type="submit" form={formId} appearance="primary" disabledFocusable={!canApply}>
        {t('apply')}
      </Button>
      <Button onClick={isRunning ? onStop : onClose}>{t(isRunning ? 'transfer:stop' : 'cancel')}</Button>
    </>
  );
  return (
    <Modal title={title} size="medium" buttons={buttons} onClose={() => void dismiss()}>
      <CommandScope
        title={title}
        rank="part"
        commands={[{ id: 'save', title: t('apply'), keys: 'mod+enter', run: apply }]}
      />
      {isRunning && <ProgressBar thickness="large" value={done} max={Math.max(rows.size, 1)} aria-label={title} />}
      <fieldset className={styles.ticks} disabled={isRunning}>
        <legend className={styles.legend}>{t('transfer:edit.which', { count: rows.size })}</legend>
        {offered.map((declared) => (
          <Checkbox
            key={declared.field}
            label={titleOf(declared)}
            checked={ticked.includes(declared.field)}
            onChange={(_, { checked }) =>
              setTicked(checked ? [...ticked, declared.field] : ticked.filter((name) => name !== declared.field))
            }
          />
        ))}
      </fieldset>
      <form
        id={formId}
        ref={element}
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          apply();
        }}
      >
        <FormFields form={form} isReadOnly={isRunning} />
      </form>
      {!isRunning && <Consequences writes={writes} />}
      {ticked.length > 0 && (
        <EditTable
          resource={resource}
          fields={fields}
          send={send}
          caption={t('transfer:edit.preview', { changing: changing.length, total: rows.size })}
          lines={[...changing, ...lines.filter(({ patch }) => !patch)]}
        />
      )}
    </Modal>
  );
}
