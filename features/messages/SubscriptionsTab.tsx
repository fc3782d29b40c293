import {
  Button,
  Checkbox,
  makeStyles,
  Table,
  TableBody,
  TableCell,
  TableHeader,
  TableHeaderCell,
  TableRow,
  tokens,
} from '@fluentui/react-components';
import { ChevronDownRegular } from '@fluentui/react-icons/svg/chevron-down';
import { ChevronRightRegular } from '@fluentui/react-icons/svg/chevron-right';
import { type ReactNode, useState } from 'react';
import type { DeliveryChannel, Subscription, SubscriptionCategory } from '@contract/endpoints/messages';
import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import { userPicker } from '@features/users/public';
import { useInTurn } from '@kit/commands/useInTurn';
import type { FormDefinition } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { TextLink } from '@kit/ui/TextLink';
import { useTools } from '@kit/ui/useTools';
import { ListValue } from '@kit/values/basicFormatters';
import { useOperation, usePage } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { ChatCheckbox, type Chats } from './ChatCheckbox';

const MOST_DESTINATIONS = 100;

const useStyles = makeStyles({
  root: { overflow: 'auto', paddingBottom: '16px' },
  table: { minWidth: '620px', maxWidth: '980px', tableLayout: 'auto' },
  hint: { margin: '8px 0 12px', color: tokens.colorNeutralForeground3, '& a': { textDecorationLine: 'underline' } },
  category: { backgroundColor: tokens.colorNeutralBackground2 },
  toggle: { justifyContent: 'start', padding: 0 },
  type: { paddingLeft: '35px' },
  receivers: { display: 'flex', flexWrap: 'wrap', padding: '6px 0' },
  end: { textAlign: 'right' },
});

const everyUser = {
  ...userPicker,
  source: { ...userPicker.source, parameters: { ...userPicker.source.parameters, oid: ROOT_ORGANISATION_ID } },
};

const receiversForm: FormDefinition<{ users: string[]; system_admins?: boolean }> = {
  groups: [
    {
      fields: [
        {
          field: 'system_admins',
          title: 'messages:everySystemAdmin',
          metadata: { type: 'boolean' },
          when: ({ record }) => record?.system_admins !== undefined,
        },
        { field: 'users', title: 'messages:receivers', input: pickMany(everyUser), metadata: { type: 'field' } },
      ],
    },
  ],
};

interface Columns {
  channels: DeliveryChannel[];
  chats: Chats;
}

function SubscriptionRow({ subscription, channels, chats }: Columns & { subscription: Subscription }): ReactNode {
  const styles = useStyles();
  const { send, dialogs, reportFailure, t } = useTools();
  const { message_type: type, message_type_label: name, receivers } = subscription;
  // Shown until the subscriptions are read again. A failure drops it, so the box flips back.
  const [pending, setPending] = useState<{ ticked: string[]; over: Subscription }>();
  const ticked = pending?.over === subscription ? pending.ticked : subscription.receive_backends;
  const inTurn = useInTurn();
  /** A list is sent whole. So only the difference is laid over the present one, which keeps another admin's changes. */
  const save = (field: 'users' | 'receive_backends', before: string[], after: string[]): Promise<unknown> =>
    inTurn(async () => {
      const categories = await send(operationApi('subscriptions'));
      const current = categories.flatMap(({ children }) => children).find((each) => each.message_type === type);
      const kept = (current?.[field] ?? []).filter((item) => after.includes(item) || !before.includes(item));
      const added = after.filter((item) => !before.includes(item));
      return send(operationApi('changeSubscription'), {
        parameters: { type },
        body: { [field]: [...new Set([...kept, ...added])] },
      });
    });
  const toggle = (channel: string): void => {
    const next = ticked.includes(channel) ? ticked.filter((each) => each !== channel) : [...ticked, channel];
    setPending({ ticked: next, over: subscription });
    save('receive_backends', ticked, next).catch((error: unknown) => {
      setPending(undefined);
      reportFailure(error, t('form.updateFailed'));
    });
  };
  const changeReceivers = (): void =>
    void dialogs.open<boolean>((close) => (
      <FormDialog
        title={name}
        mode="edit"
        definition={receiversForm}
        record={{ users: subscription.users, system_admins: subscription.system_admins }}
        onSubmit={async ({ users, system_admins }) => {
          if (users) await save('users', subscription.users, users);
          if (typeof system_admins !== 'boolean' || subscription.system_admins === undefined) return;
          await send(operationApi('changeSubscription'), { parameters: { type }, body: { system_admins } });
        }}
        onClose={close}
      />
    ));
  return (
    <TableRow>
      <TableCell className={styles.type}>{name}</TableCell>
      {channels.map((channel) => (
        <TableCell key={channel.name}>
          <Checkbox
            aria-label={t('pair', { name: channel.name_display, value: name })}
            checked={ticked.includes(channel.name)}
            onChange={() => toggle(channel.name)}
          />
        </TableCell>
      ))}
      {chats.rows.map((chat) => (
        <TableCell key={chat.id}>
          <ChatCheckbox chat={chat} subscription={subscription} inTurn={chats.inTurn} />
        </TableCell>
      ))}
      <TableCell>
        <div className={styles.receivers}>
          <ListValue value={receivers.map((receiver) => receiver.name)} />
        </div>
      </TableCell>
      <TableCell className={styles.end}>
        <Button
          size="small"
          aria-label={t('pair', { name: t('messages:changeReceivers'), value: name })}
          onClick={changeReceivers}
        >
          {t('messages:changeReceivers')}
        </Button>
      </TableCell>
    </TableRow>
  );
}

function CategoryRows({ category, channels, chats }: Columns & { category: SubscriptionCategory }): ReactNode {
  const styles = useStyles();
  const [isOpen, setOpen] = useState(true);
  return (
    <TableBody>
      <TableRow>
        <TableCell className={styles.category} colSpan={channels.length + chats.rows.length + 3}>
          <Button
            appearance="transparent"
            className={styles.toggle}
            icon={isOpen ? <ChevronDownRegular /> : <ChevronRightRegular />}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            {category.category_label}
          </Button>
        </TableCell>
      </TableRow>
      {isOpen &&
        category.children.map((subscription) => (
          <SubscriptionRow
            key={subscription.message_type}
            subscription={subscription}
            channels={channels}
            chats={chats}
          />
        ))}
    </TableBody>
  );
}

export default function SubscriptionsTab(): ReactNode {
  const styles = useStyles();
  const { t, catalogue } = useTools();
  const inTurn = useInTurn();
  const destinationsPage = catalogue.link('destinations', 'list');
  const destinations = usePage(
    { resource: 'destinations', parameters: { limit: MOST_DESTINATIONS } },
    !!destinationsPage,
  );
  const offered = useOperation('messageChannels');
  const categories = useOperation('subscriptions');
  const error = offered.error ?? categories.error;
  if (error)
    return <LoadFailure error={error} onRetry={() => [offered, categories].forEach(({ refetch }) => refetch())} />;
  if (!offered.data || !categories.data) return <Loading />;
  const channels = offered.data.filter(({ name }) => name !== 'site_msg');
  const chats = { rows: destinations.data?.results.filter(({ is_chat }) => is_chat) ?? [], inTurn };
  return (
    <div className={styles.root}>
      <p className={styles.hint}>
        {t('messages:subscriptionsHint')}{' '}
        {destinationsPage && <TextLink to={destinationsPage}>{t('messages:addChat')}</TextLink>}
      </p>
      <Table className={styles.table} aria-label={t('messages:subscriptions')}>
        <TableHeader>
          <TableRow>
            <TableHeaderCell>{t('messages:event')}</TableHeaderCell>
            {channels.map(({ name, name_display: title }) => (
              <TableHeaderCell key={name}>{title}</TableHeaderCell>
            ))}
            {chats.rows.map(({ id, name, is_active }) => (
              <TableHeaderCell key={id}>{is_active ? name : t('messages:pausedChat', { name })}</TableHeaderCell>
            ))}
            <TableHeaderCell colSpan={2}>{t('messages:receivers')}</TableHeaderCell>
          </TableRow>
        </TableHeader>
        {categories.data.map((category) => (
          <CategoryRows key={category.category} category={category} channels={channels} chats={chats} />
        ))}
      </Table>
    </div>
  );
}
