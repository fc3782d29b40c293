import { Link, makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { AssetRow } from '@contract/endpoints/assets';
import { connect } from '@features/personal/public';
import { useActions } from '@kit/actions/useActions';
import { CommandButton } from '@kit/commands/CommandControls';
import type { ShownRecord } from '@kit/detail/record';
import { isInRoot } from '@kit/registry/access';
import { formatDate } from '@kit/text/dates';
import { TextLink } from '@kit/ui/TextLink';
import { type Tools, useTools } from '@kit/ui/useTools';
import { usePage } from '@store/hooks';
import { isoOf } from '../parts/links';
import type { AccessSummary, Holder } from './summary';
import { useSummary } from './useSummary';

const useStyles = makeStyles({
  root: { display: 'flex', alignItems: 'center', gap: '12px', minHeight: '40px', '& > button': { flexShrink: 0 } },
  steps: { display: 'flex', flexWrap: 'wrap', columnGap: '12px' },
  text: {
    display: 'flex',
    flexWrap: 'wrap',
    columnGap: '12px',
    minWidth: 0,
    overflowWrap: 'anywhere',
    color: tokens.colorNeutralForeground2,
  },
});

type Obstacle = AccessSummary['obstacles'][number];

function termsOf({ systemUsers, ends, needsApproval }: Holder, { language, t }: Tools): string {
  const values = { names: systemUsers.join(', '), date: ends && formatDate(isoOf(ends), language) };
  const terms = t(ends ? 'review:connect.until' : 'review:connect.as', values);
  return needsApproval ? t('review:connect.afterApproval', { terms }) : terms;
}

function causeOf({ reason, grant }: Obstacle, asset: AssetRow, { language, viewer, t }: Tools): string {
  if (reason === 'noRule') return t('review:connect.noRule');
  return t(`review:cause.${reason}`, {
    user: viewer.profile.name,
    target: asset.hostname,
    rule: grant?.name,
    protocols: asset.protocols.join(', '),
    date: grant && formatDate(isoOf(reason === 'ruleNotStarted' ? grant.starts : grant.ends), language),
  });
}

function NextSteps({ obstacle: { reason, grant }, asset }: { obstacle: Obstacle; asset: AssetRow }): ReactNode {
  const styles = useStyles();
  const { catalogue, viewer, t } = useTools();
  // A system admin may be no member here, and a rule cannot name an outsider.
  const member = usePage(
    { resource: 'users', parameters: { id: viewer.profile.id, oid: asset.org_id, limit: 1 } },
    reason === 'noRule',
  );
  const isOutsider = member.isCurrent && member.data?.count === 0;
  const members = catalogue.link('organisations', 'detail', {
    id: asset.org_id,
    activeTab: 'OrganizationMembershipList',
  });
  // The switch stands on this page.
  if (reason === 'targetInactive' || (member.isFetching && !member.isCurrent)) return null;
  // Rules are made in one organisation, and not in all at once.
  const home = { oid: isInRoot(viewer) ? asset.org_id : undefined };
  const mend = grant
    ? catalogue.link('assetPermissions', 'update', { ...home, id: grant.id })
    : catalogue.link('assetPermissions', 'create', { ...home, user: viewer.profile.id, asset: asset.id });
  const request = catalogue.linkToPage('requestAssets', { org: asset.org_id, asset: asset.id });
  return (
    <span className={styles.steps}>
      {isOutsider && <TextLink to={members}>{t('review:connect.join')}</TextLink>}
      {!isOutsider && mend && (
        <TextLink to={mend}>{t(grant ? `review:fix.${reason}` : 'review:connect.grant')}</TextLink>
      )}
      {request && viewer.settings.TICKETS_ENABLED && <TextLink to={request}>{t('navigation:requestAccess')}</TextLink>}
    </span>
  );
}

/** Connect, with what the viewer connects as, or else why they cannot and what to do about it. */
export default function ConnectCard({ id, source, record: asset }: ShownRecord<AssetRow>): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const { t } = tools;
  const { data, error, refetch } = useSummary(id);
  const [command] = useActions({ source })([{ ...connect(), title: 'review:connect', keys: undefined }], [asset]);
  if (!command) return null;
  const obstacle = command.blocked ? undefined : data?.obstacles[0];
  // Until the answer is there, and if none comes, the terminal decides.
  const blocked = command.blocked ?? (obstacle && causeOf(obstacle, asset, tools));
  return (
    <div className={styles.root} aria-busy={!data && !error}>
      <CommandButton command={{ ...command, blocked }} appearance="primary" />
      <div className={styles.text}>
        <span>{blocked ?? (error ? t('review:connect.unknown') : data?.own && termsOf(data.own, tools))}</span>
        {obstacle && <NextSteps obstacle={obstacle} asset={asset} />}
        {!blocked && !!error && <Link onClick={refetch}>{t('retry')}</Link>}
      </div>
    </div>
  );
}
