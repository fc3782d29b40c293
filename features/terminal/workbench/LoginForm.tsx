import { Button, Field, Input, makeStyles, Radio, RadioGroup, tokens } from '@fluentui/react-components';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { LoginChoice, TerminalLogin, TerminalTarget } from '@contract/sessions/terminal';
import { useText } from '@kit/text/useText';

const useStyles = makeStyles({
  form: { width: 'min(380px, 100% - 32px)', margin: '10vh auto 16px', display: 'grid', gap: '14px' },
  title: {
    margin: 0,
    fontSize: tokens.fontSizeBase500,
    fontWeight: tokens.fontWeightSemibold,
    overflowWrap: 'anywhere',
  },
  note: { display: 'block', color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
});

interface LoginFormProps {
  target: TerminalTarget;
  initial: TerminalLogin;
  onSubmit: (choice: LoginChoice) => void;
}

/** Which system user to connect as, and what a manual one needs. Nothing that is typed here is stored. */
export function LoginForm({ target, initial, onSubmit }: LoginFormProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const form = useRef<HTMLFormElement>(null);
  const [login, setLogin] = useState(initial);
  const [username, setUsername] = useState('');
  const [password, setPassword] = useState('');
  useEffect(() => {
    const first = (selector: string): HTMLElement | null | undefined => form.current?.querySelector(selector);
    (first('input:required:enabled') ?? first('input:checked'))?.focus();
  }, []);
  const noteOn = (each: TerminalLogin): string =>
    each.unavailable ??
    [each.username !== each.name && each.username, each.needs_approval && t('terminal:needsApproval')]
      .filter(Boolean)
      .join(' · ');
  return (
    <form
      ref={form}
      className={styles.form}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit({ systemUser: login.id, ...(login.needs_password && { username, password }) });
      }}
    >
      <h2 className={styles.title}>{t('terminal:connectTo', { name: target.hostname })}</h2>
      <Field label={t('terminal:systemUser')}>
        <RadioGroup
          value={login.id}
          onChange={(_, { value }) => setLogin(target.logins.find(({ id }) => id === value) ?? login)}
        >
          {target.logins.map((each) => (
            <Radio
              key={each.id}
              value={each.id}
              disabled={Boolean(each.unavailable)}
              label={
                <>
                  {each.name} <span className={styles.note}>{noteOn(each)}</span>
                </>
              }
            />
          ))}
        </RadioGroup>
      </Field>
      {login.needs_password && (
        <>
          <Field label={t('terminal:username')} required>
            <Input
              required
              autoComplete="off"
              disabled={login.username !== ''}
              value={login.username || username}
              onChange={(_, { value }) => setUsername(value)}
            />
          </Field>
          <Field label={t('terminal:password')} hint={t('terminal:passwordHint')} required>
            <Input
              required
              type="password"
              autoComplete="new-password"
              value={password}
              onChange={(_, { value }) => setPassword(value)}
            />
          </Field>
        </>
      )}
      <Button type="submit" appearance="primary">
        {t('terminal:connect')}
      </Button>
    </form>
  );
}
