import { MessageBar, MessageBarBody } from '@fluentui/react-components';
import type { ReactNode } from 'react';

import { buildUrl, SERVER_PAGES } from '@contract/api/http';
import type { SessionRow } from '@contract/endpoints/sessions';
import { terminate } from '@features/sessions/public';
import { useText } from '@kit/text/useText';
import { TextLink } from '@kit/ui/TextLink';
import { api } from '@store/api';
import { useAppDispatch } from '@store/hooks';
import { SessionFrame } from './SessionFrame';
import { TerminalView, useTerminal } from './TerminalView';
import { useSocket } from './useSocket';

function Watch({ session }: { session: SessionRow }): ReactNode {
  const t = useText();
  const dispatch = useAppDispatch();
  const terminal = useTerminal(false);
  const address = { id: session.id, oid: session.org_id };
  const [state] = useSocket(
    { operation: 'watchSocket', parameters: { id: address.id }, organisation: address.oid },
    {
      onFrame(frame) {
        if (frame.type === 'output') terminal.write(frame.data);
        // Behind the output that is still being drawn at the old size.
        if (frame.type === 'resize') terminal.write('', () => terminal.resize(frame.columns, frame.rows));
        if (frame.type === 'ended') dispatch(api.util.invalidateTags(['sessions']));
      },
    },
  );
  return (
    <>
      {state.type === 'ended' && (
        <MessageBar shape="square">
          <MessageBarBody>
            {state.message}{' '}
            {session.can_replay === true && (
              <TextLink to={buildUrl(SERVER_PAGES.replay, address)}>{t('sessions:replay')}</TextLink>
            )}
          </MessageBarBody>
        </MessageBar>
      )}
      <TerminalView terminal={terminal} />
    </>
  );
}

export default function MonitorPage(): ReactNode {
  return <SessionFrame action={terminate}>{(session) => <Watch session={session} />}</SessionFrame>;
}
