import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { GrantedAssetRow } from '@contract/endpoints/permissions';
import { isSameName } from '@contract/text/names';
import { describeError } from '@kit/text/describeError';
import { useText } from '@kit/text/useText';
import { TRUNCATE } from '@kit/ui/layout';
import { useRecordSearch } from '@kit/ui/useRecordSearch';
import { Finder } from '../Finder';

const useStyles = makeStyles({
  asset: { minWidth: 0, display: 'grid' },
  name: TRUNCATE,
  facts: { ...TRUNCATE, color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
});

interface AssetFinderProps {
  focusRequests: number;
  onChoose: (id: string, hostname: string) => void;
}

/** The viewer's own assets, in every organisation. */
export function AssetFinder({ focusRequests, onChoose }: AssetFinderProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const [text, setText] = useState('');
  const { rows, isStale, hasMore, error, loadMore } = useRecordSearch({ resource: 'myAssets' }, text, true);
  const isExact = ({ hostname, ip }: GrantedAssetRow): number =>
    Number(isSameName(hostname, text.trim()) || ip === text.trim());
  const items = rows
    .toSorted((left, right) => isExact(right) - isExact(left))
    .map(({ id, hostname, ip, org_name }) => ({
      key: id,
      choose: () => onChoose(id, hostname),
      content: (
        <span className={styles.asset}>
          <span className={styles.name}>{hostname}</span>
          <span className={styles.facts}>{`${ip} · ${org_name}`}</span>
        </span>
      ),
    }));
  return (
    <Finder
      label={t('terminal:findAsset')}
      text={text}
      onText={setText}
      items={items}
      isStale={isStale}
      focusRequests={focusRequests}
    >
      {error && describeError(error, t)}
      {!error && !isStale && rows.length === 0 && t(text ? 'noMatches' : 'terminal:noAssets')}
      {hasMore && (
        <Button size="small" onClick={loadMore}>
          {t('more')}
        </Button>
      )}
    </Finder>
  );
}
