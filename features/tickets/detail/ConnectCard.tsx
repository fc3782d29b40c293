import { makeStyles } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { TicketRow } from '@contract/tickets/tickets';
import { connect } from '@features/personal/public';
import { useActions } from '@kit/actions/useActions';
import { CommandButton } from '@kit/commands/CommandControls';
import { CommandScope } from '@kit/commands/CommandScope';
import { spanText } from '@kit/text/spans';
import { Card } from '@kit/ui/Card';
import { TextLink } from '@kit/ui/TextLink';
import { useNow } from '@kit/ui/useNow';
import { useTools } from '@kit/ui/useTools';
import { usePage } from '@store/hooks';
import { instantOf } from '../times';
import { cutDown } from './terms';

/** As many as one answer names. */
const MOST_HOSTS = 10;

const useStyles = makeStyles({ row: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '8px' } });

/** For the applicant of an approved request for hosts, until the access has ended. A core does not say when that is. */
export function ConnectCard({ ticket }: { ticket: TicketRow }): ReactNode {
  const styles = useStyles();
  const { catalogue, language, t } = useTools();
  const now = useNow();
  const { granted, org_id } = ticket;
  const ids = cutDown(ticket).meta.apply_assets ?? [];
  const source = {
    resource: 'assetSuggestions',
    parameters: { oid: org_id, ids: ids.slice(0, MOST_HOSTS).join(',') },
  } as const;
  const hosts = usePage(source).data?.results.filter(({ id }) => ids.includes(id)) ?? [];
  const bind = useActions({ source });
  const wait = instantOf(granted?.date_start, undefined) - now;
  const left = instantOf(granted?.date_expired, undefined) - now;
  if (granted === null || left <= 0 || hosts.length === 0) return null;
  // The clocks of browser and server differ a little.
  const notYet = wait > 60_000 ? t('tickets:startsIn', { span: spanText(wait, language) }) : undefined;
  const commands = hosts.flatMap((host) =>
    bind([{ ...connect(), title: 'tickets:action.connect', keys: undefined }], [{ ...host, org_id }]).map(
      (command) => ({
        ...command,
        id: `connect ${host.id}`,
        title: hosts.length > 1 ? t('tickets:connectTo', { name: host.hostname }) : command.title,
        blocked: notYet ?? command.blocked,
      }),
    ),
  );
  return (
    <Card title={t('tickets:yourAccess')}>
      <CommandScope title={ticket.title} rank="part" commands={commands} />
      <div className={styles.row}>
        {commands.map((command) => (
          <CommandButton key={command.id} command={command} appearance={hosts.length === 1 ? 'primary' : undefined} />
        ))}
        {ids.length > MOST_HOSTS && (
          <TextLink to={catalogue.linkToPage('myAssets')}>{t('andMore', { count: ids.length - MOST_HOSTS })}</TextLink>
        )}
        {granted && <span>{notYet ?? t('tickets:endsIn', { span: spanText(left, language) })}</span>}
      </div>
    </Card>
  );
}
