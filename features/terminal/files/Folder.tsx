import { Button, makeStyles, mergeClasses, ProgressBar, tokens } from '@fluentui/react-components';
import { ArrowClockwiseRegular } from '@fluentui/react-icons/svg/arrow-clockwise';
import { ArrowUpRegular } from '@fluentui/react-icons/svg/arrow-up';
import { ArrowUploadRegular } from '@fluentui/react-icons/svg/arrow-upload';
import { type DragEvent, type ReactNode, useId, useState } from 'react';
import type { TerminalLogin } from '@contract/sessions/terminal';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { LoadFailure, Loading, Placeholder } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { useOperation } from '@store/hooks';
import { newFolderCommand, type Place, whyNoUpload } from './fileCommands';
import { FileTable } from './FileTable';
import { useUploads } from './useUploads';

const useStyles = makeStyles({
  root: { flex: 1, minHeight: 0, display: 'flex', flexDirection: 'column' },
  dropping: { outline: `2px dashed ${tokens.colorCompoundBrandStroke}`, outlineOffset: '-4px' },
  bar: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '8px', padding: '8px 12px' },
  path: { flex: '1 1 200px', minWidth: 0, display: 'flex', flexWrap: 'wrap', alignItems: 'center' },
  crumb: { minWidth: 0, padding: '4px', fontFamily: tokens.fontFamilyMonospace, overflowWrap: 'anywhere' },
  progress: { flex: '1 1 120px', width: 'auto' },
});

interface FolderProps {
  connection: string;
  root: string;
  login: TerminalLogin;
  isActive: boolean;
}

export function Folder({ connection, root, login, isActive }: FolderProps): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const { t, notify } = tools;
  const id = useId();
  const [folders, setFolders] = useState<readonly string[]>([]);
  const [isDropping, setDropping] = useState(false);
  const path = ['', ...folders, ''].join('/');
  const listing = useOperation('listFiles', { connection, path });
  const files = listing.isCurrent ? listing.data : undefined;
  const place: Place = { connection, path, login, refresh: listing.refetch };
  const uploads = useUploads(place);

  const noUpload = whyNoUpload(place, tools);
  const upload = (chosen: FileList | null): void =>
    noUpload
      ? notify({ intent: 'info', text: noUpload })
      : uploads.start([...(chosen ?? [])], files?.map(({ name }) => name) ?? []);
  const drag = (event: DragEvent, isOver: boolean): void => {
    event.preventDefault();
    setDropping(isOver);
  };
  const up: Command = {
    id: 'up',
    title: t('terminal:up'),
    icon: <ArrowUpRegular />,
    keys: 'backspace',
    blocked: folders.length === 0 ? t('terminal:blocked.atRoot') : undefined,
    run: () => setFolders(folders.slice(0, -1)),
  };
  const choose: Command = {
    id: 'upload',
    title: t('terminal:upload'),
    icon: <ArrowUploadRegular />,
    keys: 'u',
    blocked: noUpload,
    run: () => document.getElementById(id)?.click(),
  };
  const newFolder = newFolderCommand(place, tools);
  const refresh: Command = {
    id: 'refresh',
    title: t('refresh'),
    icon: <ArrowClockwiseRegular />,
    keys: 'r',
    run: listing.refetch,
  };

  const content = (): ReactNode => {
    if (listing.error) return <LoadFailure error={listing.error} onRetry={listing.refetch} />;
    if (!files) return <Loading />;
    if (files.length === 0)
      return <Placeholder title={t('terminal:emptyFolder')} detail={noUpload ? undefined : t('terminal:dropHint')} />;
    return (
      <FileTable
        key={path}
        files={files}
        place={place}
        isActive={isActive}
        onEnter={(name) => setFolders([...folders, name])}
      />
    );
  };
  return (
    <div
      className={mergeClasses(styles.root, isDropping && styles.dropping)}
      onDragOver={(event) => drag(event, true)}
      onDragLeave={(event) => drag(event, false)}
      onDrop={(event) => {
        drag(event, false);
        upload(event.dataTransfer.files);
      }}
    >
      {isActive && (
        <CommandScope title={t('navigation:fileManager')} rank="page" commands={[up, choose, newFolder, refresh]} />
      )}
      <div className={styles.bar}>
        <CommandButton command={up} appearance="subtle" iconOnly />
        <nav className={styles.path} aria-label={t('terminal:path')}>
          {[root.replace(/\/$/, ''), ...folders].map((name, depth) => (
            <Button
              key={depth}
              appearance="subtle"
              className={styles.crumb}
              onClick={() => setFolders(folders.slice(0, depth))}
            >
              {name}/
            </Button>
          ))}
        </nav>
        <CommandButton command={choose} appearance="primary" />
        <CommandButton command={newFolder} iconOnly />
        <CommandButton command={refresh} appearance="subtle" iconOnly />
        <input
          id={id}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            upload(target.files);
            target.value = '';
          }}
        />
      </div>
      {uploads.current && (
        <div className={styles.bar}>
          {uploads.current.name}
          <ProgressBar className={styles.progress} aria-label={t('terminal:upload')} value={uploads.current.share} />
          <Button size="small" onClick={uploads.stop}>
            {t('cancel')}
          </Button>
        </div>
      )}
      {content()}
    </div>
  );
}
