import { type Row, valueText } from '@contract/api/json';
import { HOST_PROTOCOLS } from '@contract/assets/protocols';
import { hasExtension } from '@contract/settings/publicSettings';
import { holdsText } from '@contract/text/names';
import { candidateOf, findPicked } from '@kit/commands/asking';
import type { Found, Question } from '@kit/commands/question';
import { pickerOf } from '@kit/form/inputs/picker';
import type { Tools } from '@kit/ui/useTools';
import { operationApi } from '@store/operationApi';

const picker = pickerOf(
  { resource: 'systemUsers', parameters: { protocol__in: HOST_PROTOCOLS.join(',') } },
  ({ name, username }) => (username && username !== name ? `${name}(${username})` : name),
);

/** The viewer's own on that host. An admin who has none of that name is told so, rather than that it is unknown. */
async function findAccounts(text: string, tools: Tools, host?: Row): Promise<Found> {
  const { send, viewer, catalogue, loadTexts, t } = tools;
  const [held] = await Promise.all([
    send(operationApi('myAssetSystemUsers'), {
      parameters: { asset: valueText(host?.id), oid: valueText(host?.org_id) || undefined },
    }),
    loadTexts('personal'),
  ]);
  // A core's terminal has no address for one account.
  const hint = hasExtension(viewer.settings, 'ownSessions') ? undefined : t('personal:connect.asksAgain');
  const own = held.map((row) => ({ ...candidateOf(picker, row), hint }));
  const isAdmin = catalogue.link('systemUsers', 'list') !== undefined;
  if (!isAdmin || own.some(({ label }) => holdsText(label, text))) return { candidates: own, isAll: !isAdmin };
  const { candidates } = await findPicked(send, picker, text);
  return { candidates: candidates.map((each) => ({ ...each, hint: t('personal:connect.notHeld') })), isAll: false };
}

/** Which account to connect as. Unless a sentence says so, the terminal asks where there are several. */
export const accountQuestion: Question = {
  title: 'navigation:systemUsers',
  role: 'navigation:systemUsers.noun',
  find: findAccounts,
  followsFirst: true,
  isOptional: true,
};
