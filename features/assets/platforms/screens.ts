import type { PlatformRow } from '@contract/endpoints/assets';
import { hasExtension } from '@contract/settings/publicSettings';
import { unlessEveryRow } from '@kit/actions/action';
import { clone, create, removeOne, update } from '@kit/actions/standard';
import { overview } from '@kit/detail/overview';
import type { FormField } from '@kit/form/definition';
import { choicesFrom } from '@kit/form/inputs/choiceInputs';
import { defineScreens } from '@kit/screens';
import { exportRows, importRows } from '@kit/transfer/actions';

const isOwn = unlessEveryRow<PlatformRow>((platform) => !platform.internal, 'assets:platform.builtIn');

const forWindows: Pick<FormField<PlatformRow>, 'metadata' | 'when'> = {
  metadata: { type: 'choice' },
  when: ({ values }) => values.base === 'Windows',
};

const security = choicesFrom((_announced, _state, t) =>
  ['rdp', 'nla', 'tls', 'any'].map((value) => ({
    value,
    display_name: value === 'any' ? t('assets:platform.anySecurity') : value.toUpperCase(),
  })),
);

// The API wants these as text.
const yesOrNo = choicesFrom((_announced, _state, t) => [
  { value: 'true', display_name: t('yes') },
  { value: 'false', display_name: t('no') },
]);

export default defineScreens('platforms', {
  list: { columns: ['name', 'base', 'internal', 'comment'] },
  form: {
    locked: ({ internal }) => (internal ? 'assets:platform.builtIn' : undefined),
    groups: [
      {
        title: 'group.basic',
        fields: [
          'name',
          { field: 'base', initial: 'Linux', required: true },
          { field: 'charset', initial: 'utf8' },
          { field: 'meta.security', title: 'assets:platform.security', input: security, ...forWindows },
          { field: 'meta.console', title: 'assets:platform.console', input: yesOrNo, ...forWindows },
          {
            field: 'meta.old_algorithms',
            title: 'assets:platform.oldAlgorithms',
            hint: 'assets:platform.oldAlgorithmsHint',
            input: yesOrNo,
            initial: 'false',
            metadata: { type: 'choice' },
            when: ({ viewer }) => hasExtension(viewer.settings, 'oldAlgorithms'),
          },
          'comment',
        ],
      },
    ],
  },
  detail: { tabs: [overview('Detail', ['name', 'base', 'charset', 'meta', 'comment'])] },
  actions: [create, { ...update, blocked: isOwn }, clone, { ...removeOne, blocked: isOwn }, importRows, exportRows],
});
