import type { ReactNode } from 'react';
import type { AssetRow } from '@contract/endpoints/assets';
import { Highlights } from '@kit/detail/Highlights';
import type { ShownRecord } from '@kit/detail/record';
import { useText } from '@kit/text/useText';
import { CodeValue, ListValue, Status, type Tone } from '@kit/values/basicFormatters';
import { RelativeTime } from '@kit/values/RelativeTime';
import { useTitleOf } from '@kit/values/useTitleOf';

const TONES: Record<AssetRow['connectivity'], Tone> = { ok: 'good', failed: 'bad', unknown: 'unknown' };

export default function AssetStatus({ source, record: asset, fields }: ShownRecord<AssetRow>): ReactNode {
  const t = useText();
  const titleOf = useTitleOf(source.resource, fields);
  const { connectivity, date_verified: tested, is_active: isActive } = asset;
  const items = [
    {
      label: t('detail.status'),
      value: (
        <Status tone={isActive ? 'good' : 'off'}>
          {t(isActive ? 'assets:status.active' : 'assets:status.inactive')}
        </Status>
      ),
    },
    {
      label: titleOf({ field: 'connectivity' }),
      value: <Status tone={TONES[connectivity]}>{t(`assets:status.${connectivity}`)}</Status>,
      note: tested && <RelativeTime time={tested} />,
    },
    { label: titleOf({ field: 'ip' }), value: <CodeValue value={asset.ip} /> },
    { label: titleOf({ field: 'protocols' }), value: <ListValue value={asset.protocols} /> },
    { label: titleOf({ field: 'platform' }), value: asset.platform },
  ];
  return <Highlights items={items} />;
}
