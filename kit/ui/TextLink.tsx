import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { TRUNCATE } from './layout';

const useStyles = makeStyles({
  link: {
    ...TRUNCATE,
    color: tokens.colorBrandForegroundLink,
    textDecorationLine: 'none',
    ':hover': { textDecorationLine: 'underline' },
  },
});

/** Plain text where the viewer has no such page. */
export function TextLink({ to, children }: { to: string | undefined; children: ReactNode }): ReactNode {
  const styles = useStyles();
  return to ? (
    <Link to={to} className={styles.link}>
      {children}
    </Link>
  ) : (
    children
  );
}
