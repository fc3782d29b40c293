import { Link, makeStyles } from '@fluentui/react-components';
import { CalendarArrowRightRegular } from '@fluentui/react-icons/svg/calendar-arrow-right';
import type { ReactNode } from 'react';
import { singleActionsOf, flagsOf } from '@contract/access/grants';
import type { GrantedAssetRow } from '@contract/endpoints/permissions';
import { AccessEnd, endsSoon } from '@features/permissions/public';
import type { Action } from '@kit/actions/action';
import { instantOf } from '@kit/text/dates';
import { type Tools, useTools } from '@kit/ui/useTools';
import type { FormatterProps } from '@kit/values/formatter';
import { operationApi } from '@store/operationApi';

const useStyles = makeStyles({ link: { flexShrink: 0, marginLeft: '8px' } });

const endOf = ({ date_access_ends: end }: Partial<GrantedAssetRow>): number | undefined => instantOf(end ?? '');

/** No request helps where it is the person's own account that ends. A core does not say when an access ends. */
function canExtend(asset: Partial<GrantedAssetRow>, { catalogue, viewer }: Tools): boolean {
  const accountEnd = instantOf(viewer.profile.date_expired ?? '') ?? Infinity;
  return catalogue.linkToPage('requestAssets') !== undefined && (endOf(asset) ?? 0) < accountEnd;
}

/** Opens a request for the same accounts, and for what all of them may do, from the moment that the access ends. */
async function requestExtension(asset: GrantedAssetRow, { send, catalogue, navigate }: Tools): Promise<void> {
  const held = await send(operationApi('myAssetSystemUsers'), { parameters: { asset: asset.id } });
  const shared = held.map(({ actions = [] }) => flagsOf(actions)).reduce((all, flags) => all & flags, flagsOf(['all']));
  const query = {
    org: asset.org_id,
    asset: asset.id,
    accounts: held.map(({ id }) => id).join(','),
    actions: held.length > 0 ? singleActionsOf(shared).join(',') : undefined,
    after: endOf(asset),
  };
  await navigate(catalogue.linkToPage('requestAssets', query) ?? '/');
}

export const extend: Action<GrantedAssetRow> = {
  id: 'extend',
  title: 'personal:extend.action',
  icon: <CalendarArrowRightRegular />,
  target: 'one',
  applies: (context) => canExtend(context.row, context),
  run: (context) => requestExtension(context.row, context),
};

export function EndWithOffer({ row }: FormatterProps<GrantedAssetRow>): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  return (
    <>
      <AccessEnd row={row} />
      {endsSoon(row) && canExtend(row, tools) && (
        <Link
          data-whole
          className={styles.link}
          tabIndex={-1}
          onClick={() => void requestExtension(row, tools).catch(tools.reportFailure)}
        >
          {tools.t('personal:extend')}
        </Link>
      )}
    </>
  );
}
