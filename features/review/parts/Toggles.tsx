import { makeStyles, ToggleButton } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { LOCALES } from '@contract/text/language';
import { CommandScope } from '@kit/commands/CommandScope';
import { useLanguage } from '@kit/text/useText';

const useStyles = makeStyles({
  group: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '4px' },
  button: { minWidth: 'auto' },
});

interface TogglesProps<Key> {
  label: string;
  options: readonly { key: Key; text: string; count?: number }[];
  /** None means all. */
  chosen: readonly Key[];
  onChange: (chosen: Key[]) => void;
}

/** Narrows a table to some kinds of row. */
export function Toggles<Key extends string>({ label, options, chosen, onChange }: TogglesProps<Key>): ReactNode {
  const styles = useStyles();
  const locale = LOCALES[useLanguage()];
  const commands = options.map(({ key, text, count }) => ({
    id: `toggle.${key}`,
    key,
    title: count === undefined ? text : `${text} ${count.toLocaleString(locale)}`,
    run: () => onChange(chosen.includes(key) ? chosen.filter((each) => each !== key) : [...chosen, key]),
  }));
  return (
    <div className={styles.group} role="group" aria-label={label}>
      <CommandScope title={label} rank="part" commands={commands} />
      {commands.map(({ key, title, run }) => (
        <ToggleButton
          key={key}
          className={styles.button}
          size="small"
          shape="circular"
          appearance={chosen.includes(key) ? 'primary' : 'secondary'}
          checked={chosen.includes(key)}
          onClick={run}
        >
          {title}
        </ToggleButton>
      ))}
    </div>
  );
}
