import { makeStyles, tokens } from '@fluentui/react-components';
import { ChevronDownRegular } from '@fluentui/react-icons/svg/chevron-down';
import { ChevronRightRegular } from '@fluentui/react-icons/svg/chevron-right';
import { type ReactNode, useId, useState } from 'react';

const useStyles = makeStyles({
  heading: { margin: 0, fontSize: tokens.fontSizeBase300 },
  toggle: {
    display: 'flex',
    alignItems: 'center',
    gap: '4px',
    minHeight: '24px',
    marginTop: '-2px',
    padding: 0,
    border: 'none',
    backgroundColor: 'transparent',
    color: 'inherit',
    font: 'inherit',
    fontWeight: tokens.fontWeightSemibold,
    textAlign: 'start',
    cursor: 'pointer',
  },
  labels: { color: tokens.colorNeutralForeground3 },
});

interface FoldProps {
  title: string;
  /** What it holds, which stands in for the fields while it is closed. */
  labels: readonly string[];
  hasError: boolean;
  isUnusual: boolean;
  children: ReactNode;
}

/** A group of fields behind its title. It opens by itself, but only the user closes it, so no field goes while it is typed in. */
export function Fold({ title, labels, hasError, isUnusual, children }: FoldProps): ReactNode {
  const styles = useStyles();
  const id = useId();
  const [isOpen, setOpen] = useState(isUnusual);
  const [wasUnusual, setWasUnusual] = useState(isUnusual);
  if (isUnusual !== wasUnusual) setWasUnusual(isUnusual);
  if (!isOpen && (hasError || (isUnusual && !wasUnusual))) setOpen(true);
  return (
    <>
      <h2 className={styles.heading}>
        <button
          type="button"
          className={styles.toggle}
          aria-expanded={isOpen}
          aria-controls={id}
          aria-describedby={isOpen ? undefined : `${id}-labels`}
          onClick={() => setOpen(!isOpen)}
        >
          {title}
          {isOpen ? <ChevronDownRegular /> : <ChevronRightRegular />}
        </button>
      </h2>
      {!isOpen && (
        <span id={`${id}-labels`} className={styles.labels}>
          {labels.join(' · ')}
        </span>
      )}
      <div id={id} hidden={!isOpen}>
        {children}
      </div>
    </>
  );
}
