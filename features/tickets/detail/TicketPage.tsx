import type { ReactNode } from 'react';
import { Navigate, useLocation, useParams } from 'react-router-dom';
import type { RowOf } from '@contract/endpoints';
import { revealCommand } from '@features/sessions/public';
import { useActions } from '@kit/actions/useActions';
import { CommandButton } from '@kit/commands/CommandControls';
import { CommandScope } from '@kit/commands/CommandScope';
import { useText } from '@kit/text/useText';
import { PageFrame, useGoBack } from '@kit/ui/PageFrame';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { useRecord } from '@store/hooks';
import { requestAgain } from '../actions';
import { reassign } from '../reassign';
import { pathOf, source } from '../ticket';
import { TicketView } from './TicketView';

const reveal = revealCommand<RowOf<'tickets'>>('revealHeldCommand', ({ meta }) => meta?.apply_run_command);

export default function TicketPage(): ReactNode {
  const t = useText();
  const goBack = useGoBack();
  const { pathname, search } = useLocation();
  const { data: ticket, isCurrent, error, refetch } = useRecord(source, useParams().id);
  const bind = useActions({ source });
  if (!ticket || !isCurrent || error?.status === 404)
    return <PageFrame>{error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />}</PageFrame>;

  // Mails link to the path that has no type in it.
  if (pathname.replace(/\/$/, '') !== pathOf(ticket)) return <Navigate to={pathOf(ticket) + search} replace />;
  const commands = bind([reveal, reassign, requestAgain], [ticket]);
  return (
    <PageFrame
      title={ticket.title}
      actions={commands.map((command) => (
        <CommandButton key={command.id} command={command} />
      ))}
    >
      <CommandScope
        title={ticket.title}
        rank="page"
        commands={[...commands, { id: 'back', title: t('back'), keys: 'backspace', run: goBack }]}
      />
      <TicketView ticket={ticket} />
    </PageFrame>
  );
}
