import { makeStyles, tokens } from '@fluentui/react-components';
import { Fragment, type ReactNode } from 'react';
import type { Entry } from '../ranking';

const quiet = { color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 };

const useStyles = makeStyles({
  root: { flex: 1, minWidth: 0, padding: '6px 0', lineHeight: '24px', overflowWrap: 'anywhere' },
  title: { marginRight: '4px', fontWeight: tokens.fontWeightSemibold },
  part: {
    display: 'inline-block',
    maxWidth: '100%',
    boxSizing: 'border-box',
    padding: '0 6px',
    border: `1px solid ${tokens.colorNeutralStroke2}`,
    borderRadius: tokens.borderRadiusMedium,
    backgroundColor: tokens.colorNeutralBackground1,
    lineHeight: '20px',
  },
  role: quiet,
  hint: { ...quiet, display: 'block', lineHeight: '18px' },
});

/** How a line was read. It wraps, since no part of what Enter will do may be cut off. */
export function Sentence({ entry: { title, parts = [], blocked, hint } }: { entry: Entry }): ReactNode {
  const styles = useStyles();
  const remark = blocked ?? hint;
  return (
    <span className={styles.root}>
      <span className={styles.title}>{title}</span>
      {parts.map(({ role, text }, index) => (
        <Fragment key={index}>
          {' '}
          <span className={styles.part}>
            {role && <span className={styles.role}>{role} </span>}
            <bdi>{text}</bdi>
          </span>
        </Fragment>
      ))}
      {remark && <span className={styles.hint}> {remark}</span>}
    </span>
  );
}
