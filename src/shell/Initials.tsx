import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';

const useStyles = makeStyles({
  root: {
    flexShrink: 0,
    width: '24px',
    borderRadius: tokens.borderRadiusCircular,
    backgroundColor: tokens.colorBrandBackgroundStatic,
    color: tokens.colorNeutralForegroundStaticInverted,
    fontSize: tokens.fontSizeBase100,
    fontWeight: tokens.fontWeightSemibold,
    lineHeight: '24px',
    textAlign: 'center',
  },
});

/** In place of Fluent's avatar, which would bring its presence badges into the entry chunk. */
export function Initials({ name }: { name: string }): ReactNode {
  const letters = name.match(/(?<![\p{L}\p{M}])\p{L}/gu) ?? [];
  return (
    <span className={useStyles().root} aria-hidden>
      {letters.slice(0, 2).join('').toUpperCase()}
    </span>
  );
}
