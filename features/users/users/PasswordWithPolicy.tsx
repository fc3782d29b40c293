import { makeStyles, ProgressBar, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { AnyRow } from '@contract/api/fieldPaths';
import type { Row } from '@contract/api/json';
import { checkPassword, type PasswordRequirement } from '@contract/identity/passwordPolicy';
import type { FormField, FormState, InputComponent, InputProps } from '@kit/form/definition';
import { PasswordInput } from '@kit/form/inputs/textInputs';
import { useText } from '@kit/text/useText';
import { Status } from '@kit/values/basicFormatters';

const STRONG_BITS = 80;

const useStyles = makeStyles({
  root: { display: 'grid', gap: '6px' },
  needs: {
    display: 'flex',
    flexWrap: 'wrap',
    gap: '4px 16px',
    color: tokens.colorNeutralForeground3,
    fontSize: tokens.fontSizeBase200,
  },
});

/** From 0 to 1. A rough guide: the bits that a search over the kinds of character in use would need. */
function strengthOf(password: string): number {
  const pool = (
    [
      [/[a-z]/, 26],
      [/[A-Z]/, 26],
      [/\d/, 10],
      [/[^a-z\d]/i, 33],
    ] as const
  ).reduce((size, [pattern, count]) => size + (pattern.test(password) ? count : 0), 1);
  return Math.min(1, (Math.min(password.length, 2 * new Set(password).size) * Math.log2(pool)) / STRONG_BITS);
}

type PasswordField<Item, Path> = Pick<FormField<Item, Path, string>, 'field' | 'validate'> & {
  input: InputComponent<string, Item>;
};

/** A password that is checked against the server's policy as it is typed. */
export function passwordField<const Path extends string, Item = AnyRow>(
  field: Path,
  isAdmin: (state: FormState<Item>) => boolean,
): PasswordField<Item, Path>;
export function passwordField(field: string, isAdmin: (state: FormState) => boolean): PasswordField<Row, string> {
  const requirements = (password: string, state: FormState): PasswordRequirement[] =>
    checkPassword(password, state.viewer.settings.PASSWORD_RULE, isAdmin(state));
  function PasswordWithPolicy(props: InputProps<string>): ReactNode {
    const styles = useStyles();
    const t = useText();
    const password = props.value ?? '';
    const strength = strengthOf(password);
    return (
      <div className={styles.root}>
        <PasswordInput {...props} />
        <ProgressBar
          value={strength}
          color={strength < 0.45 ? 'error' : strength < 0.8 ? 'warning' : 'success'}
          aria-label={t('users:password.strength')}
        />
        <div className={styles.needs} aria-live="polite">
          {requirements(password, props.state).map(({ name, met, minimumLength }) => (
            <Status key={name} tone={met ? 'good' : 'off'}>
              {t(`users:password.${name}`, { minimumLength })}
            </Status>
          ))}
        </div>
      </div>
    );
  }
  return {
    field,
    input: PasswordWithPolicy,
    validate: (value, state) =>
      requirements(value, state).every(({ met }) => met) ? undefined : 'users:password.unmet',
  };
}
