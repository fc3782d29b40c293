import type { IndexEntry } from '@kit/registry/manifest';
import type { Tools } from '@kit/ui/useTools';
import { resourceApi } from '@store/resourceApi';

const MOST_OFFERS = 5;
const MOST_ORGANISATIONS = 10;
const MOST_OWN = 100;

/** Offers to request the hosts whose names hold the text, and that the viewer lacks. */
export default async function offerLacking({ send, viewer, catalogue, t }: Tools, text = ''): Promise<IndexEntry[]> {
  const own = await send(resourceApi('myAssets').list, { parameters: { search: text, limit: MOST_OWN } });
  if (own.count > MOST_OWN) return [];
  const organisations = viewer.profile.user_all_orgs.filter(({ is_root: isRoot }) => !isRoot);
  const offers = organisations.slice(0, MOST_ORGANISATIONS).map(async ({ id: org, name }) => {
    const { results } = await send(resourceApi('assetSuggestions').list, { parameters: { oid: org, search: text } });
    return results
      .filter(({ id }) => !own.results.some((held) => held.id === id))
      .map(({ id, hostname }) => ({
        id: `request ${id}`,
        title: t('personal:requestHost', { name: hostname }),
        hint: organisations.length > 1 ? name : undefined,
        path: catalogue.linkToPage('requestAssets', { org, asset: id }) ?? '/',
      }));
  });
  return (await Promise.all(offers)).flat().slice(0, MOST_OFFERS);
}
