import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode, RefObject } from 'react';
import { useText } from '@kit/text/useText';

const FEWEST_LINES = 3;

const useStyles = makeStyles({
  root: {
    flexShrink: 0,
    display: 'flex',
    alignItems: 'flex-start',
    maxHeight: '180px',
    overflowY: 'auto',
    border: `1px solid ${tokens.colorNeutralStroke1}`,
    borderRadius: tokens.borderRadiusMedium,
    fontFamily: tokens.fontFamilyMonospace,
    fontSize: '13px',
    lineHeight: '20px',
    ':focus-within': { outline: `2px solid ${tokens.colorCompoundBrandStroke}`, outlineOffset: '-1px' },
  },
  numbers: {
    minWidth: '20px',
    padding: '8px',
    color: tokens.colorNeutralForeground3,
    textAlign: 'right',
    whiteSpace: 'pre',
    userSelect: 'none',
  },
  text: {
    flex: 1,
    minWidth: 0,
    padding: '8px 4px',
    border: 'none',
    outlineStyle: 'none',
    overflowY: 'hidden',
    resize: 'none',
    backgroundColor: 'transparent',
    color: 'inherit',
    font: 'inherit',
  },
});

interface CommandEditorProps {
  value: string;
  onChange: (value: string) => void;
  elementRef: RefObject<HTMLTextAreaElement | null>;
}

export function CommandEditor({ value, onChange, elementRef }: CommandEditorProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const lines = value.split('\n');
  return (
    <div className={styles.root}>
      <div className={styles.numbers} aria-hidden>
        {lines.map((_, index) => index + 1).join('\n')}
      </div>
      <textarea
        ref={elementRef}
        className={styles.text}
        aria-label={t('jobs:batch.command')}
        placeholder="uptime"
        rows={Math.max(FEWEST_LINES, lines.length)}
        wrap="off"
        spellCheck={false}
        autoCapitalize="off"
        autoCorrect="off"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </div>
  );
}
