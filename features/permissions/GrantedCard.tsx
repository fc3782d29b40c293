import type { ReactNode } from 'react';
import type { UserRow } from '@contract/endpoints/identity';
import { Glimpse, GLIMPSE_ROWS, type GlimpseRow } from '@kit/detail/Glimpse';
import type { ShownRecord } from '@kit/detail/record';
import { isInRoot } from '@kit/registry/access';
import { useTools } from '@kit/ui/useTools';
import { usePage } from '@store/hooks';
import { AccessEnd, endsSoon } from './grantedAssets';

/** The hosts that live rules give a user. An account that cannot sign in has none, whatever the rules say. */
export default function GrantedCard({ id, record: user }: ShownRecord<UserRow>): ReactNode {
  const { catalogue, viewer, t } = useTools();
  const paging = { user: id, offset: 0, limit: GLIMPSE_ROWS };
  const assets = usePage({ resource: 'userAssets', parameters: { ...paging, all: 1, cache_policy: 1 } }, user.is_valid);
  const applications = usePage({ resource: 'userApplications', parameters: { ...paging, limit: 1 } }, user.is_valid);
  const page = assets.isCurrent ? assets.data : undefined;
  const rows = page?.results.map((asset): GlimpseRow => ({
    key: asset.id,
    name: asset.hostname,
    to: catalogue.link('assets', 'detail', { id: asset.id }),
    detail: asset.ip,
    aside: asset.is_active ? endsSoon(asset) && <AccessEnd row={asset} /> : t('assets:status.inactive'),
  }));
  const tab = (activeTab: string): string | undefined => catalogue.link('users', 'detail', { id, activeTab });
  const total = user.is_valid ? (page?.count ?? 0) : 0;
  const apps = user.is_valid && applications.isCurrent ? (applications.data?.count ?? 0) : 0;
  const mayGrant = user.is_valid && !isInRoot(viewer);
  const links = [
    { text: t('permissions:glimpse.assets', { count: total }), to: total > 0 ? tab('UserGrantedAssets') : undefined },
    { text: t('permissions:glimpse.apps', { count: apps }), to: apps > 0 ? tab('UserGrantedApplications') : undefined },
    {
      text: t('permissions:glimpse.grant'),
      to: mayGrant ? catalogue.link('assetPermissions', 'create', { user: id }) : undefined,
    },
  ];
  return (
    <Glimpse
      title={t('navigation:tab.grantedAssets')}
      rows={user.is_valid ? rows : []}
      empty={t(user.is_valid ? 'permissions:glimpse.none' : 'permissions:glimpse.cannotSignIn')}
      error={assets.error}
      onRetry={assets.refetch}
      links={links}
    />
  );
}
