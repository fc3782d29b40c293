import { Button, makeStyles, mergeClasses, Spinner, Textarea, tokens } from '@fluentui/react-components';
import { DocumentArrowUpRegular } from '@fluentui/react-icons/svg/document-arrow-up';
import { type DragEvent, type ReactNode, type Ref, useEffect, useRef, useState } from 'react';
import { keyOf } from '@contract/endpoints';
import type { FieldMap } from '@contract/api/metadata';
import { ADVISED_MEGABYTES, type Format, FORMATS } from '@spreadsheets/limits';
import { SHEETS } from '@spreadsheets/sheets';
import type { ActionContext } from '../../actions/action';
import { useExport } from '../export/useExport';
import { Notice } from '../Notice';
import { describeFailure } from '../wording';
import type { Mode } from './planner';

const useStyles = makeStyles({
  zone: {
    display: 'flex',
    flexDirection: 'column',
    alignItems: 'center',
    gap: '10px',
    padding: '24px 16px 16px',
    textAlign: 'center',
    border: `1px dashed ${tokens.colorNeutralStroke1}`,
    borderRadius: tokens.borderRadiusLarge,
    backgroundColor: tokens.colorNeutralBackground2,
  },
  over: { backgroundColor: tokens.colorBrandBackground2 },
  hint: { color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
  paste: { width: '100%' },
  templates: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '8px' },
});

interface FileStepProps {
  context: ActionContext;
  fields: FieldMap;
  mode: Mode;
  isReading: boolean;
  /** Shown under the upload area. */
  problem: ReactNode;
  buttonRef: Ref<HTMLButtonElement>;
  onFiles: (files: Blob[]) => void;
}

export function FileStep({ context, fields, mode, isReading, problem, buttonRef, onFiles }: FileStepProps): ReactNode {
  const styles = useStyles();
  const { t, source, listing } = context;
  const [isOver, setOver] = useState(false);
  const chooser = useRef<HTMLInputElement>(null);

  const { progress, error, start } = useExport(context);

  useEffect(() => {
    // On the document, since a paste while a button has focus is not sent to that button.
    const paste = ({ clipboardData, target }: ClipboardEvent): void => {
      if (target instanceof HTMLInputElement && target.type === 'text') return;
      // A spreadsheet puts a picture of the cells beside their text.
      const text = clipboardData?.getData('text/plain') ?? '';
      const files = [...(clipboardData?.files ?? [])].filter(({ type }) => !type.startsWith('image/'));
      if (files.length > 0 || text) onFiles(files.length > 0 ? files : [new Blob([text])]);
    };
    document.addEventListener('paste', paste);
    return () => document.removeEventListener('paste', paste);
  }, [onFiles]);

  const hover = (event: DragEvent): void => {
    event.preventDefault();
    setOver(event.type === 'dragover');
  };
  const isForHosts = SHEETS[source.resource]?.readsInventories;
  const paste = t(isForHosts ? 'transfer:import.pasteHosts' : 'transfer:import.paste');
  const ticked = mode === 'create' ? [] : (listing?.ticked ?? []);
  const saveTemplate = (format: Format): void => {
    const ids = ticked.length > 0 ? ticked.map((row) => keyOf(source.resource, row)) : undefined;
    void start({ source, ids, fields, format, template: mode === 'create' ? 'import' : 'update' });
  };
  return (
    <>
      <div
        className={mergeClasses(styles.zone, isOver && styles.over)}
        onDragOver={hover}
        onDragLeave={hover}
        onDrop={(event) => {
          hover(event);
          if (event.dataTransfer.files.length > 0) onFiles([...event.dataTransfer.files]);
        }}
      >
        <Button
          ref={buttonRef}
          appearance="primary"
          icon={isReading ? <Spinner size="tiny" appearance="inverted" /> : <DocumentArrowUpRegular />}
          onClick={() => chooser.current?.click()}
        >
          {t(isReading ? 'transfer:import.reading' : 'transfer:import.choose')}
        </Button>
        <input
          ref={chooser}
          type="file"
          // An ssh config or an inventory seldom has an extension.
          accept={isForHosts ? undefined : '.csv,.xlsx'}
          hidden
          onChange={({ target }) => {
            const files = [...(target.files ?? [])];
            // Or choosing the same file again, once it is mended, would be no change.
            target.value = '';
            if (files.length > 0) onFiles(files);
          }}
        />
        <span className={styles.hint}>
          {t(isForHosts ? 'transfer:import.hintHosts' : 'transfer:import.hint', { max: ADVISED_MEGABYTES })}
        </span>
        <Textarea className={styles.paste} value="" aria-label={paste} placeholder={paste} />
      </div>
      {problem}
      <div className={styles.templates} role="group" aria-label={t('transfer:template')}>
        <span>
          {ticked.length > 0
            ? t('transfer:template.selected', { count: ticked.length })
            : t(mode === 'create' ? 'transfer:template.import' : 'transfer:template.update')}
        </span>
        {FORMATS.map((format) => (
          <Button key={format} size="small" disabledFocusable={!!progress} onClick={() => saveTemplate(format)}>
            {t(`transfer:format.${format}`)}
          </Button>
        ))}
      </div>
      {error !== undefined && <Notice intent="error">{describeFailure(error, t)}</Notice>}
    </>
  );
}
