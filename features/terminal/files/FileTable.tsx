import { makeStyles, tokens } from '@fluentui/react-components';
import { DocumentRegular } from '@fluentui/react-icons/svg/document';
import { FolderFilled } from '@fluentui/react-icons/svg/folder';
import { LinkRegular } from '@fluentui/react-icons/svg/link';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { LOCALES } from '@contract/text/language';
import type { RemoteFile } from '@contract/sessions/terminal';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { formatDate } from '@kit/text/dates';
import { sizeText } from '@kit/text/sizes';
import { PHONE } from '@kit/ui/layout';
import { useTools } from '@kit/ui/useTools';
import { changeCommands, downloadCommand, type Place } from './fileCommands';

/** The filter finds the others. */
const MOST_SHOWN = 1000;
const ICONS = { folder: FolderFilled, file: DocumentRegular, link: LinkRegular };

const useStyles = makeStyles({
  root: { flex: 1, minHeight: 0, overflowY: 'auto', padding: '0 12px' },
  table: {
    width: '100%',
    tableLayout: 'fixed',
    borderCollapse: 'collapse',
    '& th': { textAlign: 'left', fontWeight: tokens.fontWeightSemibold },
    '& th, & td': { height: '35px', padding: '0 8px', borderBottom: `1px solid ${tokens.colorNeutralStroke3}` },
    '& tbody tr:is(:hover, :focus-within)': { backgroundColor: tokens.colorNeutralBackground1Hover },
  },
  name: {
    width: '100%',
    minHeight: '32px',
    display: 'flex',
    alignItems: 'center',
    gap: '8px',
    padding: 0,
    border: 'none',
    backgroundColor: 'transparent',
    color: 'inherit',
    font: 'inherit',
    textAlign: 'left',
    overflowWrap: 'anywhere',
    cursor: 'pointer',
    '& > svg': { flexShrink: 0, fontSize: '18px', color: tokens.colorBrandForeground1 },
  },
  size: { width: '72px', fontVariantNumeric: 'tabular-nums' },
  modified: { width: '180px', fontVariantNumeric: 'tabular-nums', [PHONE]: { display: 'none' } },
  actions: { width: '76px', whiteSpace: 'nowrap', textAlign: 'right' },
  note: { padding: '8px', color: tokens.colorNeutralForeground3 },
});

interface FileTableProps {
  files: readonly RemoteFile[];
  place: Place;
  isActive: boolean;
  onEnter: (name: string) => void;
}

/** Only the row under the pointer or the focus has its buttons, which keeps a long folder quick. */
export function FileTable({ files, place, isActive, onEnter }: FileTableProps): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const { t, language, notify } = tools;
  const body = useRef<HTMLTableSectionElement>(null);
  const [focused, setFocused] = useState<string>();
  const [hovered, setHovered] = useState<string>();
  const isFolder = ({ kind }: RemoteFile): number => Number(kind === 'folder');
  const collator = new Intl.Collator(LOCALES[language], { numeric: true });
  const shown = files
    .toSorted((left, right) => isFolder(right) - isFolder(left) || collator.compare(left.name, right.name))
    .slice(0, MOST_SHOWN);
  const cursor = shown.findIndex(({ name }) => name === focused);
  const focusRow = (index: number): void => body.current?.rows[index]?.querySelector('button')?.focus();
  // Entering a folder removes the row that had the focus.
  useEffect(() => void (document.activeElement === document.body && focusRow(0)), []);

  const open = (file: RemoteFile): void => {
    if (file.kind === 'folder') return onEnter(file.name);
    const download = downloadCommand(place, file, tools);
    return download.blocked ? notify({ intent: 'info', text: download.blocked }) : download.run();
  };
  const moves: Command[] = [
    { id: 'next', title: t('list.nextRow'), keys: 'j,arrowdown', keysOnly: true, run: () => focusRow(cursor + 1) },
    {
      id: 'previous',
      title: t('list.previousRow'),
      keys: 'k,arrowup',
      keysOnly: true,
      run: () => focusRow(cursor - 1),
    },
  ];
  const current = shown[cursor];
  return (
    <div className={styles.root}>
      {isActive && (
        <CommandScope
          title={t('navigation:fileManager')}
          rank="part"
          commands={[...moves, ...(current ? changeCommands(place, current, tools) : [])]}
        />
      )}
      <table className={styles.table}>
        <thead>
          <tr>
            <th>{t('terminal:name')}</th>
            <th className={styles.size}>{t('terminal:size')}</th>
            <th className={styles.modified}>{t('terminal:modified')}</th>
            <td className={styles.actions} />
          </tr>
        </thead>
        <tbody ref={body}>
          {shown.map((file, index) => {
            const { name, kind, size, modified } = file;
            const Icon = ICONS[kind];
            const commands = [focused, hovered].includes(name)
              ? [
                  ...(kind === 'file' ? [downloadCommand(place, file, tools)] : []),
                  ...changeCommands(place, file, tools),
                ]
              : [];
            return (
              <tr key={name} onPointerEnter={() => setHovered(name)} onFocus={() => setFocused(name)}>
                <td>
                  <button
                    type="button"
                    className={styles.name}
                    tabIndex={index === Math.max(0, cursor) ? 0 : -1}
                    onClick={() => open(file)}
                  >
                    <Icon />
                    {name}
                  </button>
                </td>
                <td className={styles.size}>{kind === 'file' && sizeText(size, language)}</td>
                <td className={styles.modified}>{formatDate(new Date(modified).toISOString(), language)}</td>
                <td className={styles.actions}>
                  {commands.map((command) => (
                    <CommandButton key={command.id} command={command} appearance="subtle" size="small" iconOnly />
                  ))}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {shown.length < files.length && (
        <p className={styles.note}>{t('terminal:partlyShown', { shown: shown.length, total: files.length })}</p>
      )}
    </div>
  );
}
