import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import { type CSSProperties, type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { isComposing } from '../../commands/CommandScope';

const useStyles = makeStyles({
  input: {
    display: 'block',
    boxSizing: 'border-box',
    width: '100%',
    height: '28px',
    padding: '3px 6px',
    resize: 'none',
    overflow: 'hidden',
    whiteSpace: 'pre',
    textOverflow: 'ellipsis',
    font: 'inherit',
    color: 'inherit',
    backgroundColor: 'transparent',
    border: '1px solid transparent',
    borderRadius: tokens.borderRadiusMedium,
    ':hover:not(:read-only)': { border: `1px solid ${tokens.colorNeutralStroke1}` },
    ':focus': { outline: `2px solid ${tokens.colorBrandStroke1}`, outlineOffset: '-1px' },
  },
  tall: { height: '48px', overflowY: 'auto' },
  wrong: {
    border: `1px solid ${tokens.colorStatusDangerBorder2}`,
    backgroundColor: tokens.colorStatusDangerBackground1,
  },
  unused: { color: tokens.colorNeutralForeground3 },
  note: {
    padding: '0 7px 2px',
    fontSize: tokens.fontSizeBase200,
    lineHeight: tokens.lineHeightBase200,
    color: tokens.colorNeutralForeground2,
    overflowWrap: 'anywhere',
  },
});

const MASKED = { WebkitTextSecurity: 'disc' } as CSSProperties;

interface PreviewCellProps {
  text: string;
  label: string;
  isSecret: boolean;
  isUsed: boolean;
  isReadOnly: boolean;
  problem?: string;
  /** What the cell will do, where that is not plain from its text. */
  note?: ReactNode;
  onEdit: (text: string) => void;
}

/** A text area, since an input would drop the line breaks of a cell that is edited. */
export function PreviewCell({
  text,
  label,
  isSecret,
  isUsed,
  isReadOnly,
  problem,
  note,
  onEdit,
}: PreviewCellProps): ReactNode {
  const styles = useStyles();
  const noteId = useId();
  const [draft, setDraft] = useState<string>();
  const commit = (): void => {
    if (draft !== undefined && draft !== text) onEdit(draft);
    setDraft(undefined);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === 'Enter' && !event.shiftKey) {
      commit();
      // With Ctrl or ⌘ the dialog's own key follows.
      if (!event.ctrlKey && !event.metaKey) event.preventDefault();
    } else if (event.key === 'Escape' && draft !== undefined) {
      setDraft(undefined);
      event.preventDefault();
      event.stopPropagation();
    }
  };
  const shown = draft ?? text;
  return (
    <>
      <textarea
        className={mergeClasses(
          styles.input,
          shown.includes('\n') && styles.tall,
          !isUsed && styles.unused,
          !!problem && styles.wrong,
        )}
        style={isSecret ? MASKED : undefined}
        rows={1}
        spellCheck={false}
        autoComplete="off"
        value={shown}
        title={problem ?? (isSecret ? undefined : shown)}
        readOnly={isReadOnly}
        aria-label={label}
        aria-invalid={problem ? true : undefined}
        aria-describedby={(problem ?? note) ? noteId : undefined}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={commit}
        onKeyDown={onKeyDown}
      />
      {(problem ?? note) && (
        // A problem is in view beside the row's status, wherever the table is scrolled to.
        <div id={noteId} className={styles.note} hidden={!!problem}>
          {problem ?? note}
        </div>
      )}
    </>
  );
}
