import { makeStyles, tokens } from '@fluentui/react-components';
import { StarFilled, StarRegular } from '@fluentui/react-icons/svg/star';
import { StarOffRegular } from '@fluentui/react-icons/svg/star-off';
import { createContext, type ReactNode, useContext, useMemo } from 'react';
import type { GrantedAssetRow } from '@contract/endpoints/permissions';
import { accessEndColumn, systemUsersColumn, useGrantedTree } from '@features/permissions/public';
import { type Action, alsoBlocked, unlessEveryRow } from '@kit/actions/action';
import type { Columns, ListDefinition } from '@kit/list/definition';
import { ListPage } from '@kit/list/ResourceList';
import { useText } from '@kit/text/useText';
import { Announcement } from '@kit/ui/Announcement';
import type { FormatterProps } from '@kit/values/formatter';
import { factsDialog } from '@kit/values/interactiveFormatters';
import { useAppDispatch, usePage } from '@store/hooks';
import { useIntervalWhileShown } from '@store/pagePresence';
import { announceChange } from '@store/refreshing';
import { resourceApi } from '@store/resourceApi';
import { browseFiles, connect } from '../connect';
import { copySshCommand, downloadSshConfig } from '../ssh/hostActions';
import { EndWithOffer, extend } from './extend';
import { RequestOffer } from './RequestOffer';

const source = { resource: 'myAssets' } as const;
const resource = 'favourites';

const useStyles = makeStyles({
  star: { flexShrink: 0, marginLeft: '6px', color: tokens.colorPaletteMarigoldBorderActive },
  inactive: {
    flexShrink: 0,
    marginLeft: '6px',
    color: tokens.colorNeutralForeground3,
    fontSize: tokens.fontSizeBase200,
  },
});

const FavouritesContext = createContext<ReadonlySet<string>>(new Set());

const AssetCard = factsDialog(source, [
  'hostname',
  'ip',
  'protocols',
  'platform',
  'is_active',
  'org_name',
  accessEndColumn,
  'comment',
]);

function Hostname(props: FormatterProps<GrantedAssetRow>): ReactNode {
  const styles = useStyles();
  const t = useText();
  const isFavourite = useContext(FavouritesContext).has(props.row.id);
  return (
    <>
      <AssetCard {...props} />
      {isFavourite && <StarFilled className={styles.star} aria-label={t('personal:favourite')} />}
      {!props.row.is_active && <span className={styles.inactive}>{t('personal:inactive')}</span>}
    </>
  );
}

const columns: Columns<GrantedAssetRow> = [
  { field: 'hostname', cell: Hostname },
  'ip',
  systemUsersColumn('myAssetSystemUsers'),
  'platform',
  { ...accessEndColumn, cell: EndWithOffer },
  'comment',
];

function favouriteActions(favourites: ReadonlySet<string>): Action<GrantedAssetRow>[] {
  const shared = { keys: 'f', target: 'one' } as const;
  return [
    {
      ...shared,
      id: 'favour',
      title: 'personal:favourite.add',
      icon: <StarRegular />,
      applies: ({ row }) => !favourites.has(row.id ?? ''),
      run: ({ send, row }) => send(resourceApi(resource).create, { body: { asset: row.id } }),
    },
    {
      ...shared,
      id: 'unfavour',
      title: 'personal:favourite.remove',
      icon: <StarOffRegular />,
      applies: ({ row }) => favourites.has(row.id ?? ''),
      run: ({ send, row }) => send(resourceApi(resource).removeMatching, { match: { asset: row.id } }),
    },
  ];
}

export default function MyAssets(): ReactNode {
  const dispatch = useAppDispatch();
  // Nothing announces that an access has begun, or on a core that it has ended.
  useIntervalWhileShown(() => document.hidden || announceChange(dispatch, 'assetPermissions'), 60_000);
  const stored = usePage({ resource }).data;
  const favourites = useMemo(() => new Set(stored?.results.map(({ asset }) => asset)), [stored]);
  const definition = useMemo((): ListDefinition<GrantedAssetRow> => {
    const actions = [
      ...[connect(), copySshCommand, browseFiles].map((action) =>
        alsoBlocked<GrantedAssetRow>(
          action,
          unlessEveryRow((asset) => asset.is_active, 'personal:blocked.inactive'),
        ),
      ),
      extend,
      ...favouriteActions(favourites),
      downloadSshConfig,
    ];
    return {
      id: 'myAssets',
      columns,
      more: ['org_name', 'protocols'],
      pageParameters: ['node'],
      actions,
      empty: 'personal:noAssets',
      offer: RequestOffer,
    };
  }, [favourites]);
  return (
    <FavouritesContext value={favourites}>
      <Announcement />
      <ListPage source={source} definition={definition} {...useGrantedTree('myNodeTree', 'myNodeAssets')} />
    </FavouritesContext>
  );
}
