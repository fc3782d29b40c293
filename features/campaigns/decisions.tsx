import { CheckmarkRegular } from '@fluentui/react-icons/svg/checkmark';
import { CommentCheckmarkRegular } from '@fluentui/react-icons/svg/comment-checkmark';
import { PersonProhibitedRegular } from '@fluentui/react-icons/svg/person-prohibited';
import { PersonSwapRegular } from '@fluentui/react-icons/svg/person-swap';
import type { ReviewItemRow } from '@contract/endpoints/campaigns';
import { userPicker } from '@features/users/public';
import type { Action, ActionContext, Obstacle } from '@kit/actions/action';
import type { FormDefinition } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { pickOne } from '@kit/form/inputs/RemotePicker';
import { TextArea } from '@kit/form/inputs/textInputs';
import { operationApi } from '@store/operationApi';
import { RevokeDialog } from './RevokeDialog';

type Context = ActionContext<ReviewItemRow>;
type Form = FormDefinition<{ comment: string; reviewer: string }>;

const idsOf = ({ rows }: Context): number[] => rows.map(({ id }) => id);

const isOwn = (row: ReviewItemRow, { viewer }: Context): boolean => row.user_id === viewer.profile.id;

const undecidable: Obstacle<ReviewItemRow> = (context) => {
  if (context.rows.some((row) => isOwn(row, context))) return 'campaigns:blocked.own';
  return context.rows.some(({ decision }) => decision === 'revoke') ? 'campaigns:blocked.decided' : undefined;
};

const unpassable: Obstacle<ReviewItemRow> = (context) => {
  if (context.rows.some((row) => isOwn(row, context) && row.reviewers)) return 'campaigns:blocked.own';
  return context.rows.some(({ decision }) => decision !== 'undecided') ? 'campaigns:blocked.decided' : undefined;
};

/** Decided rows leave the list, and must not stay ticked for the next decision. */
function deciding(action: Omit<Action<ReviewItemRow>, 'target'>): Action<ReviewItemRow> {
  return {
    blocked: undecidable,
    ...action,
    target: 'many',
    applies: ({ row }) => row.is_open !== false,
    async run(context) {
      if ((await action.run(context)) === false) return false;
      context.onRowsGone?.(context.rows);
      return true;
    },
  };
}

const comment = {
  field: 'comment',
  title: 'campaigns:comment',
  metadata: { type: 'string', max_length: 1000 },
  input: TextArea,
} as const;

const KEEP_FORM: Form = { groups: [{ fields: [comment] }] };

function passForm(campaign: string): Form {
  const input = pickOne({ ...userPicker, source: { resource: 'campaignReviewers', parameters: { campaign } } });
  const metadata = { type: 'field', required: true } as const;
  return { groups: [{ fields: [{ field: 'reviewer', title: 'campaigns:reviewer', metadata, input }, comment] }] };
}

async function ask(context: Context, verb: 'keep' | 'pass', definition: Form): Promise<boolean> {
  const { dialogs, send, rows, row, t } = context;
  const operation = operationApi(verb === 'keep' ? 'keepAccess' : 'passReviewOn');
  const isSaved = await dialogs.open<boolean>((close) => (
    <FormDialog
      title={t(`campaigns:${verb}.title`, { count: rows.length, name: row.name })}
      mode="new"
      definition={definition}
      confirm={`campaigns:${verb}`}
      failed="campaigns:failed"
      onSubmit={(values) => send(operation, { body: { ...values, items: idsOf(context) } })}
      onClose={close}
    />
  ));
  return isSaved === true;
}

export const decisions: Action<ReviewItemRow>[] = [
  deciding({
    id: 'keep',
    title: 'campaigns:keep',
    icon: <CheckmarkRegular />,
    keys: 'a',
    isProminent: true,
    done: 'campaigns:keep.done',
    run: (context) => context.send(operationApi('keepAccess'), { body: { items: idsOf(context) } }),
  }),
  deciding({
    id: 'revoke',
    title: 'campaigns:revoke',
    icon: <PersonProhibitedRegular />,
    keys: 'delete',
    isDangerous: true,
    done: 'campaigns:revoke.done',
    async run(context) {
      const { dialogs, send, rows, row, t } = context;
      const items = idsOf(context);
      const preview = await send(operationApi('previewRevocation'), { body: { items } });
      const title = t('campaigns:revoke.title', { count: rows.length, name: row.name });
      const isDone = await dialogs.open<boolean>((close) => (
        <RevokeDialog title={title} items={items} first={preview} onClose={close} />
      ));
      return isDone === true;
    },
  }),
  deciding({
    id: 'passOn',
    title: 'campaigns:pass',
    icon: <PersonSwapRegular />,
    keys: 'p',
    blocked: unpassable,
    done: 'campaigns:pass.done',
    run: (context) => ask(context, 'pass', passForm(context.row.campaign)),
  }),
  deciding({
    id: 'keepWithComment',
    title: 'campaigns:keep.commented',
    icon: <CommentCheckmarkRegular />,
    keys: 'shift+a',
    done: 'campaigns:keep.done',
    run: (context) => ask(context, 'keep', KEEP_FORM),
  }),
];
