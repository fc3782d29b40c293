import { makeStyles, tokens } from '@fluentui/react-components';
import { DocumentRegular } from '@fluentui/react-icons/svg/document';
import { FolderFilled } from '@fluentui/react-icons/svg/folder';
import { LinkRegular } from '@fluentui/react-icons/svg/link';
import { createContext, type ReactNode, useContext, useMemo } from 'react';
import type { RemoteFile } from '@contract/sessions/terminal';
import { type Language, LOCALES } from '@contract/text/language';
import { type Command, LayerContext } from '@kit/commands/commandRegistry';
import { type LocalColumn, LocalList } from '@kit/list/LocalList';
import { formatDate } from '@kit/text/dates';
import { sizeText } from '@kit/text/sizes';
import { TRUNCATE } from '@kit/ui/layout';
import { useTools } from '@kit/ui/useTools';
import { DateValue } from '@kit/values/basicFormatters';
import { changeCommands, downloadCommand, type Place } from './fileCommands';

const ICONS = { folder: FolderFilled, file: DocumentRegular, link: LinkRegular };

/** A layer that is never in front, so that the keys of a tab that is out of sight count for nothing. */
const BEHIND = {};

const useStyles = makeStyles({
  root: { flex: 1, minHeight: 0, display: 'flex', padding: '0 12px' },
  name: {
    minWidth: 0,
    display: 'flex',
    alignItems: 'center',
    gap: '8px',
    padding: 0,
    border: 'none',
    backgroundColor: 'transparent',
    color: 'inherit',
    font: 'inherit',
    cursor: 'pointer',
    '& > svg': { flexShrink: 0, fontSize: '18px', color: tokens.colorBrandForeground1 },
    '& > span': TRUNCATE,
  },
});

const OpenContext = createContext<(file: RemoteFile) => void>(() => undefined);

function FileName({ file }: { file: RemoteFile }): ReactNode {
  const styles = useStyles();
  const open = useContext(OpenContext);
  const Icon = ICONS[file.kind];
  return (
    <button type="button" className={styles.name} title={file.name} onClick={() => open(file)}>
      <Icon />
      <span>{file.name}</span>
    </button>
  );
}

const nameOf = ({ name }: RemoteFile): string => name;
const timeOf = ({ modified }: RemoteFile): string => new Date(modified).toISOString();

const columnsIn = (language: Language): LocalColumn<RemoteFile>[] => [
  { field: 'name', title: 'terminal:name', text: nameOf, cell: (file) => <FileName file={file} /> },
  {
    field: 'size',
    title: 'terminal:size',
    text: ({ kind, size }) => (kind === 'file' ? sizeText(size, language) : ''),
    sortBy: ({ kind, size }) => (kind === 'file' ? size : -1),
    isSearched: false,
  },
  {
    field: 'modified',
    title: 'terminal:modified',
    text: (file) => formatDate(timeOf(file), language),
    cell: (file) => <DateValue value={timeOf(file)} />,
    sortBy: ({ modified }) => modified,
    isSearched: false,
  },
];

interface FileTableProps {
  files: readonly RemoteFile[];
  place: Place;
  isActive: boolean;
  onEnter: (name: string) => void;
}

export function FileTable({ files, place, isActive, onEnter }: FileTableProps): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const { language, notify } = tools;
  const layer = useContext(LayerContext);
  const columns = useMemo(() => columnsIn(language), [language]);
  const foldersFirst = useMemo(() => {
    const isFolder = ({ kind }: RemoteFile): number => Number(kind === 'folder');
    const collator = new Intl.Collator(LOCALES[language], { numeric: true });
    return files.toSorted((left, right) => isFolder(right) - isFolder(left) || collator.compare(left.name, right.name));
  }, [files, language]);

  const open = (file: RemoteFile): void => {
    if (file.kind === 'folder') return onEnter(file.name);
    const download = downloadCommand(place, file, tools);
    return download.blocked ? notify({ intent: 'info', text: download.blocked }) : download.run();
  };
  const commandsFor = ([file]: readonly RemoteFile[]): Command[] => {
    if (!file) return [];
    const changes = changeCommands(place, file, tools);
    return file.kind === 'file' ? [downloadCommand(place, file, tools), ...changes] : changes;
  };
  return (
    <div className={styles.root}>
      <LayerContext value={isActive ? layer : BEHIND}>
        <OpenContext value={open}>
          <LocalList
            id="files"
            rows={foldersFirst}
            keyOf={nameOf}
            columns={columns}
            commandsFor={commandsFor}
            empty="terminal:emptyFolder"
            // Entering a folder removes the row that had the focus.
            takesFocus
          />
        </OpenContext>
      </LayerContext>
    </div>
  );
}
