import { TicketDiagonalRegular } from '@fluentui/react-icons/svg/ticket-diagonal';
import type { ReactNode } from 'react';
import { CountButton } from '@kit/ui/CountButton';
import { useTools } from '@kit/ui/useTools';
import { useWaiting } from './waiting';

export default function HeaderLink(): ReactNode {
  const { catalogue, navigate, t } = useTools();
  const { count } = useWaiting();
  const title = t('navigation:tickets');
  const path = catalogue.link('tickets', 'list', { activeTab: count > 0 ? 'WaitingTicketList' : undefined }) ?? '/';
  const icon = <TicketDiagonalRegular />;
  return (
    <CountButton
      command={{ id: 'tickets', title, icon, keys: 'g>t', path, run: () => void navigate(path) }}
      count={count}
      label={count > 0 ? t('tickets:waitingCount', { count }) : title}
    />
  );
}
