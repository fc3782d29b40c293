import { makeStyles, MessageBar, MessageBarBody, tokens } from '@fluentui/react-components';
import { type FocusEvent, type ReactNode, useEffect, useId } from 'react';
import { PREFIX_KEY } from '../commands/bindings';
import { latestKey } from '../commands/presses';
import { type Translate, useText } from '../text/useText';
import { compute, type InputComponent } from './definition';
import { isRequired, isSecret, isShown, type ResolvedField, type ResolvedGroup } from './fields';
import { Fold } from './Fold';
import { CheckboxGroup, CheckboxInput, ChoiceInput } from './inputs/choiceInputs';
import {
  CommaListInput,
  DateTimeInput,
  JsonInput,
  EmailInput,
  NumberInput,
  SecretKeyFile,
  SecretPassword,
  TextArea,
  TextInput,
} from './inputs/textInputs';
import { focusField, type Form } from './useForm';

const useStyles = makeStyles({
  groups: { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: '20px', containerType: 'inline-size' },
  group: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr)',
    gap: '8px 24px',
    '& + &': { paddingTop: '20px', borderTop: `1px solid ${tokens.colorNeutralStroke3}` },
    '@container (min-width: 700px)': { ':has(h2)': { gridTemplateColumns: '160px minmax(0, 1fr)' } },
  },
  title: { margin: 0, fontSize: tokens.fontSizeBase300, fontWeight: tokens.fontWeightSemibold },
  fields: { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: '14px', maxWidth: '620px' },
  field: { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: '4px' },
  required: { '::after': { content: '" *" / ""', color: tokens.colorStatusDangerForeground1 } },
  hint: {
    color: tokens.colorNeutralForeground3,
    fontSize: tokens.fontSizeBase200,
    lineHeight: tokens.lineHeightBase200,
  },
  error: {
    color: tokens.colorStatusDangerForeground1,
    fontSize: tokens.fontSizeBase200,
    lineHeight: tokens.lineHeightBase200,
    overflowWrap: 'anywhere',
  },
});

function inputFor(resolved: ResolvedField): InputComponent {
  const {
    field,
    input,
    metadata: { type, choices, child, max_length },
  } = resolved;
  if (input) return input;
  if (/(private|public)_key$/.test(field)) return SecretKeyFile;
  if (isSecret(resolved)) return SecretPassword;
  if (type === 'boolean') return CheckboxInput;
  if (type === 'multiple choice' || child?.choices) return CheckboxGroup;
  if (choices) return ChoiceInput;
  if (type === 'datetime') return DateTimeInput;
  if (type === 'integer' || type === 'float') return NumberInput;
  if (type === 'list') return CommaListInput;
  if (type === 'nested object') return JsonInput;
  if (field === 'email') return EmailInput;
  return field === 'comment' || (type === 'string' && max_length === undefined) ? TextArea : TextInput;
}

/** A core's help texts are HTML from outside. Only their text is shown; an inert document runs and loads nothing. */
function plainText(markup: string | undefined): string | undefined {
  return markup?.includes('<')
    ? (new DOMParser().parseFromString(markup, 'text/html').body.textContent ?? undefined)
    : markup;
}

const labelOf = ({ field, title, metadata }: ResolvedField, t: Translate): string =>
  title ? t(title) : (metadata.label ?? field);

function FieldRow({ form, field, isReadOnly }: { form: Form; field: ResolvedField; isReadOnly: boolean }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const id = useId();
  const { state } = form;
  const { metadata } = field;
  const Input = inputFor(field);
  const label = labelOf(field, t);
  const ownHint = compute(field.hint, state);
  const hint = ownHint ? t(ownHint) : plainText(metadata.help_text);
  const error = form.errors[field.field];
  const required = isRequired(field, state);
  const hasOwnLabel = Input === CheckboxInput;
  const control = {
    id,
    'aria-labelledby': hasOwnLabel ? undefined : `${id}-label`,
    'aria-describedby': [error && `${id}-error`, hint && `${id}-hint`].filter(Boolean).join(' ') || undefined,
    'aria-invalid': error ? true : undefined,
    'aria-required': required || undefined,
  };
  const isDisabled = isReadOnly || metadata.read_only === true || compute(field.disabled ?? false, state);
  const wantsOnlyChoice = field.takesOnlyChoice && required && !isDisabled && !state.record && form.isUntouched(field);
  const leave = ({ currentTarget, relatedTarget }: FocusEvent): void => {
    if (currentTarget.contains(relatedTarget)) return;
    form.check(field);
    // Somebody who goes to Cancel, the palette or another window has not skipped this field.
    const next = relatedTarget?.closest('[data-field]');
    if (!next || !form.element.current?.contains(next)) return;
    // A message moves the fields below it, and a click that has begun would miss.
    if (next.matches(':active')) document.addEventListener('mouseup', () => form.pass(field), { once: true });
    else form.pass(field);
  };
  return (
    <div className={styles.field} data-field={field.field} data-invalid={!!error} onBlur={leave}>
      {!hasOwnLabel && (
        <label id={`${id}-label`} htmlFor={id} className={required && !isDisabled ? styles.required : undefined}>
          {label}
        </label>
      )}
      {/* eslint-disable-next-line react-hooks/static-components -- it is picked from fixed components, not made here */}
      <Input
        value={state.values[field.field]}
        onChange={(value) => form.change(field, value)}
        label={label}
        metadata={metadata}
        isDisabled={isDisabled}
        isRequired={required}
        control={control}
        state={state}
        onOnlyChoice={wantsOnlyChoice ? (value) => form.preset(field, value) : undefined}
      />
      {error && (
        <span id={`${id}-error`} role="alert" className={styles.error}>
          {error}
        </span>
      )}
      {hint && (
        <span id={`${id}-hint`} className={styles.hint}>
          {hint}
        </span>
      )}
    </div>
  );
}

function Group({ form, group, isReadOnly }: { form: Form; group: ResolvedGroup; isReadOnly: boolean }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const { title, isFolded, fields } = group;
  const rows = (
    <div className={styles.fields}>
      {fields.map((field) => (
        <FieldRow key={field.field} form={form} field={field} isReadOnly={isReadOnly} />
      ))}
    </div>
  );
  return (
    <section className={styles.group}>
      {title && isFolded && !isReadOnly ? (
        <Fold
          title={t(title)}
          labels={fields.map((field) => labelOf(field, t))}
          hasError={fields.some(({ field }) => form.errors[field])}
          isUnusual={fields.some(form.isUnusual)}
        >
          {rows}
        </Fold>
      ) : (
        <>
          {title && <h2 className={styles.title}>{t(title)}</h2>}
          {rows}
        </>
      )}
    </section>
  );
}

const isInDialog = (element: Element | null): boolean => Boolean(element?.closest('[role$="dialog"]'));

export function FormFields({ form, isReadOnly = false }: { form: Form; isReadOnly?: boolean }): ReactNode {
  const styles = useStyles();
  const { element, generation, otherErrors } = form;
  useEffect(() => {
    // Somebody who pressed one of these while the form was loading is on their way elsewhere.
    if (latestKey() === 'Escape' || latestKey() === PREFIX_KEY) return;
    // So is somebody who has opened the palette, or any other dialog over it.
    if (isInDialog(document.activeElement) && !isInDialog(element.current)) return;
    // Somebody who is moving along a tab strip keeps their place.
    if (!document.activeElement?.closest('[role="tablist"]')) focusField(element.current);
  }, [element, generation]);
  useEffect(() => {
    if (otherErrors.length > 0) element.current?.scrollIntoView({ block: 'start' });
  }, [element, otherErrors]);
  const groups = form.groups.map((group) => ({
    ...group,
    fields: group.fields.filter((field) => isShown(field, form.state)),
  }));
  return (
    <div key={generation} className={styles.groups}>
      {otherErrors.length > 0 && (
        <MessageBar intent="error" layout="multiline" role="alert">
          <MessageBarBody>{otherErrors.join(' ')}</MessageBarBody>
        </MessageBar>
      )}
      {groups.map(
        (group, index) =>
          group.fields.length > 0 && <Group key={index} form={form} group={group} isReadOnly={isReadOnly} />,
      )}
    </div>
  );
}
