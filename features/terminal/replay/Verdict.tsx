import { makeStyles, MessageBar, MessageBarBody, MessageBarTitle } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { Integrity } from '@contract/audits/trail';
import { useText } from '@kit/text/useText';
import { Status } from '@kit/values/basicFormatters';
import { useOperation } from '@store/hooks';

type Finding = Integrity['verdict'] | 'intactSinceUpgrade' | 'unchecked';

const useStyles = makeStyles({ intact: { padding: '0 12px 6px' }, warning: { flexShrink: 0, margin: '0 12px 8px' } });

/** Undefined until the server has answered. It is asked anew for each viewing. */
export function useVerdict(id: string): Finding | undefined {
  const [version] = useState(Date.now);
  const { data, error } = useOperation('recordingIntegrity', { id }, true, { quiet: true, version });
  if (!data) return error && 'unchecked';
  return data.verdict === 'intact' && data.sealed_at_upgrade ? 'intactSinceUpgrade' : data.verdict;
}

/** A warning cannot be dismissed. */
export function Verdict({ finding }: { finding: Finding }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const text = t(`terminal:verdict.${finding}`);
  if (finding === 'intact' || finding === 'intactSinceUpgrade') {
    return (
      <div className={styles.intact}>
        <Status tone="good">{text}</Status>
      </div>
    );
  }
  return (
    <MessageBar className={styles.warning} intent="error" layout="multiline" role="alert">
      <MessageBarBody>
        <MessageBarTitle>{text}</MessageBarTitle>
        {finding !== 'removed' && t('terminal:verdict.distrust')}
      </MessageBarBody>
    </MessageBar>
  );
}
