import { Checkbox, makeStyles } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { actionsOf, flagsOf, GRANT_ACTION_FLAGS, GRANT_ACTIONS, type GrantAction } from '@contract/access/grants';
import type { Row } from '@contract/api/json';
import type { FormField, InputProps } from '@kit/form/definition';

const BRANCHES: [GrantAction, GrantAction[]][] = [
  ['connect', []],
  ['updownload', ['upload_file', 'download_file']],
  ['clipboard_copy_paste', ['clipboard_copy', 'clipboard_paste']],
];

const LEAF_FLAGS = flagsOf(BRANCHES.map(([branch]) => branch));

const useStyles = makeStyles({
  root: { marginLeft: '-8px' },
  branches: { display: 'flex', flexWrap: 'wrap', columnGap: '24px', paddingLeft: '24px' },
  leaves: { display: 'grid', paddingLeft: '24px' },
});

/** Everything else needs a connection: ticking anything adds `connect`, and unticking that clears the rest. */
export function toggleAction(current: readonly string[], action: GrantAction, isOn: boolean): GrantAction[] {
  if (!isOn && action === 'connect') return [];
  const flags =
    (isOn ? flagsOf([...current, action, 'connect']) : flagsOf(current) & ~GRANT_ACTION_FLAGS[action]) & LEAF_FLAGS;
  return actionsOf(flags === LEAF_FLAGS ? GRANT_ACTION_FLAGS.all : flags);
}

function ActionTree({ value, onChange, metadata, control }: InputProps<string[]>): ReactNode {
  const styles = useStyles();
  const current = value ?? [];
  const box = (action: GrantAction): ReactNode => {
    const wanted = GRANT_ACTION_FLAGS[action] & LEAF_FLAGS;
    const held = flagsOf(current) & wanted;
    const label = metadata.choices?.find((choice) => choice.value === action)?.display_name ?? action;
    return (
      <Checkbox
        key={action}
        label={label}
        checked={held === 0 ? false : held === wanted || 'mixed'}
        onChange={() => onChange(toggleAction(current, action, held !== wanted))}
      />
    );
  };
  return (
    <div
      className={styles.root}
      role="group"
      aria-labelledby={control['aria-labelledby']}
      aria-describedby={control['aria-describedby']}
    >
      {box('all')}
      <div className={styles.branches}>
        {BRANCHES.map(([branch, leaves]) => (
          <div key={branch}>
            {box(branch)}
            <div className={styles.leaves}>{leaves.map(box)}</div>
          </div>
        ))}
      </div>
    </div>
  );
}

export const actionsField: FormField<Row, 'actions', string[]> = {
  field: 'actions',
  input: ActionTree,
  initial: GRANT_ACTIONS,
  hint: 'permissions:hint.actions',
};
