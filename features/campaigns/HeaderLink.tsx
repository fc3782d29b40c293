import { ClipboardTaskRegular } from '@fluentui/react-icons/svg/clipboard-task';
import type { ReactNode } from 'react';
import { CountButton } from '@kit/ui/CountButton';
import { useTools } from '@kit/ui/useTools';
import { usePage } from '@store/hooks';

const WAITING = { resource: 'reviewQueue', parameters: { decision: 'undecided', offset: 0, limit: 1 } } as const;

/** Most people never review anything, so it is there only while something waits. */
export default function HeaderLink(): ReactNode {
  const { catalogue, navigate, t } = useTools();
  const count = usePage(WAITING).data?.count ?? 0;
  if (count === 0) return null;
  const title = t('navigation:reviewQueue');
  const path = catalogue.linkToPage('reviewQueue') ?? '/';
  const icon = <ClipboardTaskRegular />;
  return (
    <CountButton
      command={{ id: 'reviews', title, icon, keys: 'g>v', path, run: () => void navigate(path) }}
      count={count}
      label={t('pair', { name: title, value: count })}
    />
  );
}
