import { makeStyles, tokens } from '@fluentui/react-components';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import { RemotePicker } from '@kit/form/inputs/RemotePicker';
import { usePageQuery } from '@kit/list/views/useViewQuery';
import { useText } from '@kit/text/useText';
import { useViewer } from '@store/hooks';
import { pickerFor, type Subject } from './subjects';

const useStyles = makeStyles({
  row: { flexShrink: 0, display: 'flex', flexWrap: 'wrap', alignItems: 'flex-start', gap: '8px 12px' },
  question: {
    flex: '1 1 300px',
    maxWidth: '420px',
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr)',
    gap: '4px',
  },
  error: { color: tokens.colorStatusDangerForeground1, fontSize: tokens.fontSizeBase200 },
});

/** The row of inputs above an answer. The cursor starts in the first that is still empty, unless a tab strip has it. */
export function Questions({ start, children }: { start: string | undefined; children: ReactNode }): ReactNode {
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.activeElement?.closest('[role="tablist"]')) return;
    row.current?.querySelector<HTMLElement>(`[data-field="${start}"] input`)?.focus();
  }, [start]);
  return (
    <div ref={row} className={useStyles().row}>
      {children}
    </div>
  );
}

interface QuestionProps {
  name: string;
  label: string;
  error?: string;
  children: (control: { id: string; 'aria-labelledby': string; 'aria-invalid': boolean }) => ReactNode;
}

export function Question({ name, label, error, children }: QuestionProps): ReactNode {
  const styles = useStyles();
  const id = useId();
  return (
    <div className={styles.question} data-field={name}>
      <label id={`${id}-label`} htmlFor={id}>
        {label}{' '}
        {error && (
          <span role="alert" className={styles.error}>
            {error}
          </span>
        )}
      </label>
      {children({ id, 'aria-labelledby': `${id}-label`, 'aria-invalid': !!error })}
    </div>
  );
}

/** An asset and an application are alternatives: picking one drops the other, and what it `replaces`. */
export function SubjectQuestion({ subject, replaces }: { subject: Subject; replaces?: Subject }): ReactNode {
  const viewer = useViewer();
  const [query, change] = usePageQuery();
  const value = query.get(subject);
  const dropped = subject === 'asset' || subject === 'application' ? { asset: undefined, application: undefined } : {};
  return (
    <Question name={subject} label={useText()(`review:${subject}`)}>
      {(control) => (
        <RemotePicker
          picker={pickerFor(subject, viewer)}
          values={value ? [value] : []}
          onChange={([chosen]) => change({ ...dropped, ...(replaces && { [replaces]: undefined }), [subject]: chosen })}
          isMultiple={false}
          control={control}
        />
      )}
    </Question>
  );
}

export function useSubjects(): Partial<Record<Subject, string>> {
  const [query] = usePageQuery();
  const given = (subject: Subject): string | undefined => query.get(subject) || undefined;
  return {
    user: given('user'),
    group: given('group'),
    node: given('node'),
    asset: given('asset'),
    application: given('asset') ? undefined : given('application'),
    systemUser: given('systemUser'),
  };
}
