import { makeStyles, tokens } from '@fluentui/react-components';
import { type ReactNode, useEffect, useRef } from 'react';
import { buildUrl, SERVER_PAGES } from '@contract/api/http';
import type { AddedHost } from '@contract/endpoints/addHost';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { formatDate } from '@kit/text/dates';
import { Card } from '@kit/ui/Card';
import { TextLink } from '@kit/ui/TextLink';
import { useTools } from '@kit/ui/useTools';
import { FactRows } from '@kit/values/FactRows';

const PARTS = [
  { field: 'asset', resource: 'assets', title: 'assets:addHost.asset' },
  { field: 'system_user', resource: 'systemUsers', title: 'assets:addHost.systemUser' },
  { field: 'permission', resource: 'assetPermissions', title: 'assets:addHost.permission' },
] as const;

const useStyles = makeStyles({
  root: { maxWidth: '620px', overflowY: 'auto' },
  note: { marginLeft: '8px', color: tokens.colorNeutralForeground3 },
  buttons: { display: 'flex', flexWrap: 'wrap', gap: '8px' },
});

export function openShell({ asset, system_user }: AddedHost, organisation: string | undefined): void {
  const query = { login_to: asset.id, system_user: system_user.id, oid: organisation };
  window.open(buildUrl(SERVER_PAGES.webTerminal, query), '_blank', 'noopener');
}

/** Says which records stand behind the host, which also teaches what the full forms are about. */
export function Outcome({ added, onAnother }: { added: AddedHost; onAnother: () => void }): ReactNode {
  const styles = useStyles();
  const { t, catalogue, language, organisation } = useTools();
  const buttons = useRef<HTMLDivElement>(null);
  useEffect(() => buttons.current?.querySelector('button')?.focus(), []);
  const connect = { id: 'connect', title: t('assets:addHost.connect'), run: () => openShell(added, organisation) };
  const another = { id: 'another', title: t('assets:addHost.another'), run: onAnother };
  const commands: Command[] = added.can_connect ? [connect, another] : [another];
  const records = PARTS.map(({ field, resource, title }) => ({
    field,
    label: t(title),
    value: (
      <>
        <TextLink to={catalogue.link(resource, 'detail', { id: added[field].id })}>{added[field].name}</TextLink>
        <span className={styles.note}>{t(added[field].is_new ? 'assets:addHost.new' : 'assets:addHost.reused')}</span>
      </>
    ),
  }));
  const end = {
    field: 'date_expired',
    label: t('assets:addHost.until'),
    value: formatDate(added.date_expired, language),
  };
  const isNew = PARTS.some(({ field }) => added[field].is_new);
  return (
    <div className={styles.root}>
      <CommandScope title={added.asset.name} rank="page" commands={commands} />
      <Card title={t(isNew ? 'assets:addHost.done' : 'assets:addHost.unchanged', { name: added.asset.name })}>
        <div role="status">{t(added.can_connect ? 'assets:addHost.shell' : 'assets:addHost.notYours')}</div>
        <FactRows rows={[...records, end]} />
        <div ref={buttons} className={styles.buttons}>
          {commands.map((command, index) => (
            <CommandButton key={command.id} command={command} appearance={index === 0 ? 'primary' : undefined} />
          ))}
        </div>
      </Card>
    </div>
  );
}
