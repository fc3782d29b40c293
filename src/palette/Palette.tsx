import { makeStyles, tokens } from '@fluentui/react-components';
import { SearchRegular } from '@fluentui/react-icons/svg/search';
import { Command as Cmdk } from 'cmdk';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { fullNameOf, keyOf, type ResourceName } from '@contract/endpoints';
import type { Row } from '@contract/json';
import { holds, ROLES, PERMISSION_BITS } from '@contract/roles';
import type { Command, Scope } from '@kit/commands/commandRegistry';
import { isComposing } from '@kit/commands/CommandScope';
import { Keys } from '@kit/commands/Keys';
import { describeError } from '@kit/text/describeError';
import { type MessageKey, useText } from '@kit/text/useText';
import { Chip } from '@kit/ui/Chip';
import { TRUNCATE } from '@kit/ui/layout';
import { ModalSurface } from '@kit/ui/Modal';
import { useRecordSearch } from '@kit/ui/useRecordSearch';
import { useViewer } from '@store/hooks';
import { rank } from './ranking';

const useStyles = makeStyles({
  surface: {
    top: 'min(14vh, 120px)',
    bottom: 'auto',
    maxWidth: 'min(620px, 96vw)',
    padding: 0,
    overflow: 'hidden',
    '& [cmdk-input]': {
      flex: 1,
      minWidth: 0,
      height: '48px',
      border: 'none',
      outlineStyle: 'none',
      backgroundColor: 'transparent',
      color: 'inherit',
      font: 'inherit',
      fontSize: tokens.fontSizeBase400,
    },
    '& [cmdk-list]': { height: 'min(372px, 56vh)', overflowY: 'auto', padding: '4px 6px', scrollPadding: '32px 0 6px' },
    '& [cmdk-group-heading]': {
      ...TRUNCATE,
      padding: '8px 10px 4px',
      color: tokens.colorNeutralForeground3,
      fontSize: tokens.fontSizeBase200,
    },
    '& [cmdk-item]': {
      display: 'flex',
      alignItems: 'center',
      gap: '10px',
      height: '36px',
      padding: '0 10px',
      borderRadius: tokens.borderRadiusLarge,
      cursor: 'pointer',
    },
    '& [cmdk-item][data-selected="true"]': { backgroundColor: tokens.colorBrandBackground2 },
    '& [cmdk-item][data-disabled="true"]': { color: tokens.colorNeutralForeground4, cursor: 'default' },
  },
  prompt: {
    display: 'flex',
    alignItems: 'center',
    gap: '10px',
    padding: '0 16px',
    borderBottom: `1px solid ${tokens.colorNeutralStroke2}`,
    '& > svg': { fontSize: '18px', color: tokens.colorNeutralForeground3 },
  },
  icon: {
    flexShrink: 0,
    display: 'inline-flex',
    width: '18px',
    fontSize: '18px',
    color: tokens.colorNeutralForeground3,
  },
  title: { ...TRUNCATE, flexShrink: 0, maxWidth: '80%', marginRight: 'auto' },
  quiet: { ...TRUNCATE, color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
  note: { padding: '24px', color: tokens.colorNeutralForeground3, textAlign: 'center' },
  footer: {
    display: 'flex',
    justifyContent: 'space-between',
    gap: '16px',
    padding: '8px 16px',
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
    backgroundColor: tokens.colorNeutralBackground2,
  },
});

function roleName(role: number): MessageKey {
  if (holds(role, ROLES.SuperAdmin)) return 'role.superAdmin';
  return holds(role, PERMISSION_BITS.admin)
    ? 'role.admin'
    : holds(role, PERMISSION_BITS.audit)
      ? 'role.auditor'
      : 'role.user';
}

function RecordItems({
  resource,
  query,
  onChoose,
}: {
  resource: ResourceName;
  query: string;
  onChoose: (row: Row) => void;
}): ReactNode {
  const styles = useStyles();
  const t = useText();
  const { rows, isStale, error } = useRecordSearch({ resource }, query, true);
  // Rows for an earlier text are withheld, so that a quick Enter cannot open the wrong record.
  if (isStale || rows.length === 0)
    return (
      <div className={styles.note} role="status">
        {error ? describeError(error, t) : t(isStale ? 'loading' : 'noMatches')}
      </div>
    );
  return rows.map((row) => (
    <Cmdk.Item key={keyOf(resource, row)} value={keyOf(resource, row)} onSelect={() => onChoose(row)}>
      <span className={styles.title}>{fullNameOf(resource, row)}</span>
    </Cmdk.Item>
  ));
}

export function Palette({ scopes, onClose }: { scopes: readonly Scope[]; onClose: () => void }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const { organisation, role } = useViewer();
  const [query, setQuery] = useState('');
  const [asking, setAsking] = useState<Command>();
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), [asking]);

  const finish = (command: Command, row?: Row): void => {
    onClose();
    command.run(row);
  };
  const step = (command?: Command): void => {
    setAsking(command);
    setQuery('');
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    // The Escape that cancels a composition must not close the palette as well.
    if (isComposing(event.nativeEvent)) event.stopPropagation();
    else if (event.key === 'Backspace' && query === '' && !event.repeat) step();
  };
  const groups = asking ? [] : rank(scopes, query);

  return (
    <ModalSurface className={styles.surface} label={t('palette.title')} onClose={onClose}>
      <Cmdk key={asking?.id} label={t('palette.prompt')} shouldFilter={false} vimBindings={false} loop>
        <div className={styles.prompt}>
          {asking ? <Chip text={asking.title} /> : <SearchRegular />}
          <Cmdk.Input
            ref={input}
            value={query}
            placeholder={t(asking ? 'palette.whichRecord' : 'palette.prompt')}
            onValueChange={setQuery}
            onKeyDown={onKeyDown}
          />
        </div>
        <Cmdk.List label={t('palette.results')}>
          {asking?.asksFor && (
            <RecordItems resource={asking.asksFor} query={query} onChoose={(row) => finish(asking, row)} />
          )}
          {!asking && groups.length === 0 && (
            <div className={styles.note} role="status">
              {t('noMatches')}
            </div>
          )}
          {groups.map(({ title, commands }) => (
            <Cmdk.Group key={title} heading={title}>
              {commands.map((command) => (
                <Cmdk.Item
                  key={command.id}
                  value={`${title}/${command.id}`}
                  disabled={!!command.blocked}
                  onSelect={() => (command.asksFor ? step(command) : finish(command))}
                >
                  <span className={styles.icon}>{command.icon}</span>
                  <span className={styles.title}>{command.title}</span>
                  {command.blocked ? (
                    <span className={styles.quiet}>{command.blocked}</span>
                  ) : (
                    <Keys keys={command.keys} />
                  )}
                </Cmdk.Item>
              ))}
            </Cmdk.Group>
          ))}
        </Cmdk.List>
      </Cmdk>
      <div className={styles.footer}>
        <span className={styles.quiet}>
          {[role === ROLES.User ? undefined : organisation?.name, t(roleName(role))].filter(Boolean).join(' · ')}
        </span>
        <span className={styles.quiet}>
          <Keys keys="enter" /> {t('palette.run')} &nbsp; <Keys keys="escape" /> {t('close')}
        </span>
      </div>
    </ModalSurface>
  );
}
