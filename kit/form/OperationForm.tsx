import { type ReactNode, useRef, useState } from 'react';
import type { JsonObject, Row } from '@contract/api/json';
import type { FieldMap } from '@contract/api/metadata';
import { refreshAndReport } from '@store/startUp';
import type { Command } from '../commands/commandRegistry';
import type { MessageKey } from '../text/useText';
import { useTools } from '../ui/useTools';
import type { FormDefinition } from './definition';
import { FormLayout } from './FormLayout';
import { type Destination, saveThrough } from './saveChanges';
import { type Form, useForm } from './useForm';

export interface OperationFormProps<Item = Row> extends Destination {
  definition: FormDefinition<Item>;
  fields: FieldMap;
  record: Row;
  done: MessageKey;
  /** Where to go afterwards. Without it the form starts afresh from the answer. */
  next?: string;
  commands?: readonly Command[] | ((form: Form) => readonly Command[]);
}

function Round({
  done,
  next,
  commands = [],
  onSaved,
  ...options
}: OperationFormProps & { onSaved: (answer: JsonObject) => void }): ReactNode {
  const tools = useTools();
  const { dispatch, navigate, t } = tools;
  const form = useForm(options);
  const isLeaving = useRef(false);
  const save = (): Promise<boolean> =>
    form.submit(async (changes) => {
      const answer = await saveThrough(options, { original: options.record, changes, fields: options.fields }, tools);
      if (!answer) return false;
      isLeaving.current = true;
      await dispatch(refreshAndReport(t(done)));
      return next ? navigate(next, { replace: true }) : onSaved(answer);
    }, 'form.updateFailed');
  return (
    <FormLayout
      form={form}
      onSave={() => void save()}
      commands={[
        { id: 'reset', title: t('form.reset'), run: form.reset },
        ...(typeof commands === 'function' ? commands(form) : commands),
      ]}
      isLeaving={isLeaving}
    />
  );
}

/** A form about the profile or the settings. The whole console reads those, so saving refreshes the viewer. */
export function OperationForm<Item = Row>(props: OperationFormProps<Item>): ReactNode;
export function OperationForm(props: OperationFormProps): ReactNode {
  const [{ round, record }, setSaved] = useState({ round: 0, record: props.record });
  return (
    <Round
      key={round}
      {...props}
      record={record}
      onSaved={(answer) => setSaved({ round: round + 1, record: { ...record, ...answer } })}
    />
  );
}
