import { Button, Input, makeStyles, Textarea, tokens } from '@fluentui/react-components';
import { EyeRegular } from '@fluentui/react-icons/svg/eye';
import { EyeOffRegular } from '@fluentui/react-icons/svg/eye-off';
import { DateTime } from 'luxon';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { parseWireTime } from '@contract/time/datetime';
import { isObject, type Json, valueText } from '@contract/api/json';
import { CLEARING, isClearing } from '@contract/api/metadata';
import { useText } from '../../text/useText';
import type { InputComponent, InputProps } from '../definition';

const LARGEST_KEY_FILE = 64 * 1024;

const useStyles = makeStyles({
  short: { maxWidth: '240px' },
  code: { fontFamily: tokens.fontFamilyMonospace, fontSize: '13px' },
  row: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '8px' },
  stack: { display: 'grid', gap: '6px' },
  error: { marginLeft: '8px', color: tokens.colorStatusDangerForeground1 },
});

export function TextInput({ value, onChange, metadata, isDisabled, control }: InputProps): ReactNode {
  const type = metadata.type === 'email' ? 'email' : 'text';
  return (
    <Input
      {...control}
      type={type}
      autoComplete="off"
      spellCheck={false}
      disabled={isDisabled}
      value={valueText(value)}
      onChange={(_, data) => onChange(data.value)}
    />
  );
}

export function TextArea({ value, onChange, isDisabled, control }: InputProps): ReactNode {
  return (
    <Textarea
      {...control}
      resize="vertical"
      disabled={isDisabled}
      value={valueText(value)}
      onChange={(_, data) => onChange(data.value)}
    />
  );
}

export function CodeArea({ value, onChange, isDisabled, control }: InputProps): ReactNode {
  const { code } = useStyles();
  return (
    <Textarea
      {...control}
      textarea={{ className: code }}
      rows={4}
      resize="vertical"
      spellCheck={false}
      disabled={isDisabled}
      value={valueText(value)}
      onChange={(_, data) => onChange(data.value)}
    />
  );
}

/** Keeps the text as it is typed, while the form holds what it means. */
function parsedInput(
  Plain: InputComponent,
  parse: (text: string) => Json,
  format: (value: Json | undefined) => string = valueText,
): InputComponent {
  return function ParsedInput(props) {
    const [typed, setTyped] = useState<{ text: string; value: Json }>();
    const change = (input: Json): void => {
      const next = { text: valueText(input), value: parse(valueText(input)) };
      setTyped(next);
      props.onChange(next.value);
    };
    return (
      <Plain
        {...props}
        value={typed && typed.value === props.value ? typed.text : format(props.value)}
        onChange={change}
      />
    );
  };
}

function ShortInput({ value, onChange, isDisabled, control }: InputProps): ReactNode {
  return (
    <Input
      {...control}
      className={useStyles().short}
      inputMode="numeric"
      disabled={isDisabled}
      value={valueText(value)}
      onChange={(_, data) => onChange(data.value)}
    />
  );
}

/** Text that is no number stays text, for validation to name. */
export const NumberInput = parsedInput(ShortInput, (text) =>
  text.trim() === '' ? null : /^\s*-?\d+(\.\d+)?\s*$/.test(text) ? Number(text) : text,
);

/** A list of texts, separated by commas of either script. */
export const CommaListInput = parsedInput(TextInput, (text) =>
  text
    .split(/[,，\n]/)
    .map((part) => part.trim())
    .filter(Boolean),
);

function parseJson(text: string): Json {
  try {
    return JSON.parse(text.trim() || '{}') as Json;
  } catch {
    return text;
  }
}

export const JsonInput = parsedInput(CodeArea, parseJson, (value) =>
  isObject(value) ? JSON.stringify(value, null, 2) : valueText(value),
);

function LocalTimeInput({ value, onChange, isDisabled, control }: InputProps): ReactNode {
  return (
    <Input
      {...control}
      className={useStyles().short}
      type="datetime-local"
      max="9998-12-31T23:59"
      disabled={isDisabled}
      value={valueText(value)}
      onChange={(_, data) => onChange(data.value)}
    />
  );
}

/** Shown in the browser's zone, and sent as an instant. */
export const DateTimeInput = parsedInput(
  LocalTimeInput,
  (text) => DateTime.fromISO(text).toUTC().toISO(),
  (value) => parseWireTime(valueText(value))?.toFormat("yyyy-MM-dd'T'HH:mm") ?? '',
);

export function PasswordInput({ value, onChange, isDisabled, control }: InputProps): ReactNode {
  const t = useText();
  const [isVisible, setVisible] = useState(false);
  const toggle = (
    <Button
      appearance="transparent"
      size="small"
      icon={isVisible ? <EyeOffRegular /> : <EyeRegular />}
      aria-label={t(isVisible ? 'hide' : 'show')}
      onClick={() => setVisible(!isVisible)}
    />
  );
  return (
    <Input
      {...control}
      type={isVisible ? 'text' : 'password'}
      autoComplete="new-password"
      contentAfter={toggle}
      disabled={isDisabled}
      value={valueText(value)}
      onChange={(_, data) => onChange(data.value)}
    />
  );
}

/** A key can be pasted or read from a file. */
export function KeyFileInput(props: InputProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const chooser = useRef<HTMLInputElement>(null);
  const [isTooLarge, setTooLarge] = useState(false);
  const read = (file: File | undefined): void => {
    setTooLarge(file !== undefined && file.size > LARGEST_KEY_FILE);
    if (file && file.size <= LARGEST_KEY_FILE) void file.text().then(props.onChange);
  };
  return (
    <div className={styles.stack}>
      <CodeArea {...props} />
      <span>
        <Button size="small" disabled={props.isDisabled} onClick={() => chooser.current?.click()}>
          {t('form.chooseFile')}
        </Button>
        {isTooLarge && (
          <span role="alert" className={styles.error}>
            {t('form.keyTooLarge')}
          </span>
        )}
      </span>
      <input ref={chooser} type="file" hidden onChange={({ target }) => read(target.files?.[0])} />
    </div>
  );
}

/** On a stored record the input stays behind a button, so that a password manager cannot fill it unseen. */
export function secretInput<Value, Item>(Entry: InputComponent<Value, Item>): InputComponent<Value, Item>;
export function secretInput(Entry: InputComponent): InputComponent {
  return function SecretInput(props) {
    const styles = useStyles();
    const t = useText();
    const [isOpened, setOpened] = useState(false);
    const { id } = props.control;
    useEffect(() => {
      if (isOpened && id) document.getElementById(id)?.focus();
    }, [isOpened, id]);
    const isCleared = isClearing(props.value);
    if (!isCleared && (isOpened || !props.state.record || props.value)) return <Entry {...props} />;
    const name = props.label;
    return (
      <div className={styles.row}>
        {isCleared ? (
          <span role="status">{t('form.willBeCleared')}</span>
        ) : (
          <Button
            disabled={props.isDisabled}
            aria-label={t('form.replaceNamed', { name })}
            onClick={() => setOpened(true)}
          >
            {t('form.replace')}
          </Button>
        )}
        {props.metadata.clearable && (
          <Button
            disabled={props.isDisabled}
            aria-label={t(isCleared ? 'form.keepNamed' : 'form.clearNamed', { name })}
            onClick={() => props.onChange(isCleared ? '' : CLEARING)}
          >
            {t(isCleared ? 'form.keep' : 'form.clear')}
          </Button>
        )}
      </div>
    );
  };
}

export const SecretPassword = secretInput(PasswordInput);
export const SecretKeyFile = secretInput(KeyFileInput);

export function EmailInput(props: InputProps): ReactNode {
  return <TextInput {...props} metadata={{ ...props.metadata, type: 'email' }} />;
}
