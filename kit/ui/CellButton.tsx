import { makeStyles, tokens } from '@fluentui/react-components';
import type { ButtonHTMLAttributes, ReactNode } from 'react';

const useStyles = makeStyles({
  button: {
    flexShrink: 0,
    display: 'inline-flex',
    alignItems: 'center',
    justifyContent: 'center',
    minWidth: '24px',
    height: '24px',
    padding: 0,
    border: 'none',
    borderRadius: tokens.borderRadiusMedium,
    backgroundColor: 'transparent',
    color: tokens.colorNeutralForeground2,
    font: 'inherit',
    cursor: 'pointer',
    '& > svg': { fontSize: '20px' },
    ':hover': { backgroundColor: tokens.colorSubtleBackgroundPressed },
    '&[aria-disabled="true"]': { color: tokens.colorNeutralForegroundDisabled, cursor: 'not-allowed' },
  },
});

/** A bare button for what every row repeats, where Fluent's own, with its tooltip, would slow each page of rows. */
export function CellButton(props: ButtonHTMLAttributes<HTMLButtonElement> & { 'aria-label': string }): ReactNode {
  return <button type="button" className={useStyles().button} title={props['aria-label']} {...props} />;
}
