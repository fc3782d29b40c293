import { Checkbox } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { DestinationRow } from '@contract/endpoints/destinations';
import type { Subscription } from '@contract/endpoints/messages';
import { useTools } from '@kit/ui/useTools';
import { resourceApi } from '@store/resourceApi';

export interface Chats {
  rows: readonly DestinationRow[];
  /** One for the whole table, since each box of a column writes the same list. */
  inTurn: (work: () => Promise<unknown>) => Promise<unknown>;
}

interface ChatCheckboxProps {
  chat: DestinationRow;
  subscription: Subscription;
  inTurn: Chats['inTurn'];
}

export function ChatCheckbox({ chat, subscription, inTurn }: ChatCheckboxProps): ReactNode {
  const { send, reportFailure, t } = useTools();
  const { message_type: type, message_type_label: label } = subscription;
  // Shown until the chat is read again. A failure drops it, so the box flips back.
  const [pending, setPending] = useState<{ isOn: boolean; over: DestinationRow }>();
  const isOn = pending?.over === chat ? pending.isOn : chat.message_types.includes(type);
  const save = async (): Promise<unknown> => {
    const { get, patch } = resourceApi('destinations');
    const others = (await send(get, { id: chat.id })).message_types.filter((each) => each !== type);
    return send(patch, { id: chat.id, body: { message_types: isOn ? others : [...others, type] } });
  };
  const toggle = (): void => {
    setPending({ isOn: !isOn, over: chat });
    inTurn(save).catch((error: unknown) => {
      setPending(undefined);
      reportFailure(error, t('form.updateFailed'));
    });
  };
  return <Checkbox aria-label={t('pair', { name: chat.name, value: label })} checked={isOn} onChange={toggle} />;
}
