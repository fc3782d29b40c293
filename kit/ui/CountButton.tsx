import { Button, CounterBadge, makeStyles } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { choose, type Command } from '../commands/commandRegistry';
import { Keys } from '../commands/Keys';
import { Hint } from './Hint';

const useStyles = makeStyles({
  root: { position: 'relative', display: 'inline-flex' },
  badge: { position: 'absolute', top: '-2px', right: '-3px', pointerEvents: 'none' },
});

interface CountButtonProps {
  command: Command;
  count: number;
  /** Its spoken name, which has to say what is counted. */
  label: string;
}

/** An icon in the header, with a badge unless there is nothing to count. */
export function CountButton({ command, count, label }: CountButtonProps): ReactNode {
  const styles = useStyles();
  return (
    <span className={styles.root}>
      <Hint
        content={
          <>
            {label} <Keys keys={command.keys} />
          </>
        }
      >
        <Button
          appearance="subtle"
          icon={command.icon}
          aria-label={label}
          onClick={(event) => choose(command, event)}
        />
      </Hint>
      {count > 0 && <CounterBadge className={styles.badge} count={count} overflowCount={99} size="small" aria-hidden />}
    </span>
  );
}
