import { HandRightRegular } from '@fluentui/react-icons/svg/hand-right';
import { type Row, valueText } from '@contract/api/json';
import { HOST_PROTOCOLS } from '@contract/assets/protocols';
import { askingForPage, findPicked, valueIfAny } from '@kit/commands/asking';
import type { Command } from '@kit/commands/commandRegistry';
import type { Answer, Found, Question } from '@kit/commands/question';
import { pickerOf } from '@kit/form/inputs/picker';
import type { Tools } from '@kit/ui/useTools';

const MOST_ORGANISATIONS = 10;
/** An answer with suggestions holds no more, and does not tell whether there are others. */
const MOST_SUGGESTED = 10;
const MINUTE = 60_000;

/** An applicant may not read the inventory, and has suggestions from each organisation of theirs. */
async function findHosts(text: string, { send, viewer }: Tools): Promise<Found> {
  const organisations = viewer.profile.user_all_orgs.filter(({ is_root: isRoot }) => !isRoot);
  const lists = organisations.slice(0, MOST_ORGANISATIONS).map(async ({ id, name }): Promise<Found> => {
    const source = { resource: 'assetSuggestions', parameters: { oid: id } } as const;
    const found = await findPicked(send, { source }, text, { mostAnswered: MOST_SUGGESTED });
    const candidates = found.candidates.map((host) => ({
      ...host,
      label: organisations.length > 1 ? `${host.label} · ${name}` : host.label,
      row: { ...host.row, org_id: id },
    }));
    return { ...found, candidates };
  });
  const all = await Promise.all(lists);
  return { candidates: all.flatMap(({ candidates }) => candidates), isAll: all.every(({ isAll }) => isAll) };
}

function findAccounts(text: string, { send }: Tools, host?: Row): Promise<Found> {
  const parameters = { oid: valueText(host?.org_id), protocol__in: HOST_PROTOCOLS.join(',') };
  const picker = pickerOf({ resource: 'systemUserSuggestions', parameters }, ({ name, username }) =>
    username && username !== name ? `${name}(${username})` : name,
  );
  return findPicked(send, picker, text, { mostAnswered: MOST_SUGGESTED });
}

/** Opens the request with a host, an account and a length filled in. */
export default function requestCommands(tools: Tools): Command[] {
  const { catalogue, t } = tools;
  if (!catalogue.linkToPage('requestAssets')) return [];
  const questions: Question[] = [
    {
      title: 'palette.whichRecord',
      role: 'navigation:assets.noun',
      ...(catalogue.link('assets', 'list') ? { picker: { source: { resource: 'assets' } } } : { find: findHosts }),
    },
    {
      title: 'navigation:systemUsers',
      role: 'navigation:systemUsers.noun',
      find: findAccounts,
      followsFirst: true,
      isOptional: true,
    },
    { title: 'action.untilWhen', isOptional: true },
  ];
  const pathFor = ([host, account, end]: readonly Answer[]): string | undefined =>
    catalogue.linkToPage('requestAssets', {
      org: valueText(host?.row?.org_id),
      asset: host?.value,
      accounts: valueIfAny(account),
      minutes: end?.length && Math.floor(end.length / MINUTE),
    });
  const command = { id: 'request', title: t('navigation:requestAccess'), icon: <HandRightRegular /> };
  return [askingForPage(command, questions, pathFor, tools)];
}
