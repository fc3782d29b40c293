import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import { CheckboxCheckedFilled } from '@fluentui/react-icons/svg/checkbox-checked';
import { CheckboxIndeterminateRegular } from '@fluentui/react-icons/svg/checkbox-indeterminate';
import { CheckboxUncheckedRegular } from '@fluentui/react-icons/svg/checkbox-unchecked';
import type { ReactNode } from 'react';

const useStyles = makeStyles({
  box: { flexShrink: 0, marginRight: '4px', fontSize: '20px', color: tokens.colorNeutralForeground3 },
  on: { color: tokens.colorCompoundBrandForeground1 },
  disabled: { opacity: 0.3 },
});

/** Only the picture: the tree's item takes the clicks and tells the state. */
export function TickBox({ tick }: { tick: boolean | 'mixed' | undefined }): ReactNode {
  const styles = useStyles();
  const Icon =
    tick === 'mixed' ? CheckboxIndeterminateRegular : tick ? CheckboxCheckedFilled : CheckboxUncheckedRegular;
  return <Icon className={mergeClasses(styles.box, tick && styles.on, tick === undefined && styles.disabled)} />;
}
