import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { flagsOf, singleActionsOf } from '@contract/access/grants';
import type { HostBriefing, SignInProspect, TicketRow } from '@contract/tickets/tickets';
import { formatDate } from '@kit/text/dates';
import { useLanguage, useText } from '@kit/text/useText';
import { Card } from '@kit/ui/Card';
import { Status, type Tone } from '@kit/values/basicFormatters';
import { partsOfName, readableName } from '@kit/values/NameParts';
import { useBriefing } from './briefing';
import { cutDown } from './terms';

const TONES: Record<SignInProspect, Tone> = {
  deleted: 'bad',
  inactive: 'bad',
  noProtocol: 'bad',
  unsupported: 'bad',
  noSecret: 'bad',
  failed: 'bad',
  manual: 'unknown',
  unknown: 'unknown',
  ok: 'good',
};

const useStyles = makeStyles({
  hosts: { display: 'grid', gap: '12px', margin: 0, padding: 0, listStyleType: 'none' },
  host: { display: 'grid', gap: '2px', overflowWrap: 'anywhere', '& span': { whiteSpace: 'normal' } },
  name: { fontWeight: tokens.fontWeightSemibold },
  quiet: { color: tokens.colorNeutralForeground3 },
});

function Host({ host: { name, held, accounts } }: { host: HostBriefing }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const language = useLanguage();
  return (
    <li className={styles.host}>
      <div className={styles.name}>{readableName(name)}</div>
      {accounts.map(({ name: account, prospect }, place) => (
        <Status key={place} tone={TONES[prospect]}>
          {t(`tickets:prospect.${prospect}`, { name: partsOfName(account)[0] })}
        </Status>
      ))}
      {held.length === 0 && <div className={styles.quiet}>{t('tickets:briefing.holdsNothing')}</div>}
      {held.map((login) => {
        const actions = singleActionsOf(flagsOf(login.actions)).map((action) => t(`tickets:action.${action}`));
        const values = { name: login.name, actions: actions.join(', ') };
        return (
          <div key={login.name}>
            {login.date_expired
              ? t('tickets:briefing.holdsUntil', { ...values, time: formatDate(login.date_expired, language) })
              : t('tickets:briefing.holds', values)}
          </div>
        );
      })}
    </li>
  );
}

/** For the approver: what the applicant has on each host already, and whether the accounts would get them in. */
export function BriefingCard({ ticket }: { ticket: TicketRow }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const { hosts, isOffered, hasFailed } = useBriefing(ticket);
  if (!isOffered) return null;
  const omitted = hosts ? (cutDown(ticket).meta.apply_assets?.length ?? 0) - hosts.length : 0;
  return (
    <Card title={t('tickets:briefing')}>
      {hosts ? (
        <ul className={styles.hosts}>
          {hosts.map((host) => (
            <Host key={host.id} host={host} />
          ))}
          {omitted > 0 && <li className={styles.quiet}>{t('andMore', { count: omitted })}</li>}
        </ul>
      ) : (
        <div className={styles.quiet}>{t(hasFailed ? 'state.failed' : 'loading')}</div>
      )}
    </Card>
  );
}
