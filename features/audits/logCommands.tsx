import { HistoryRegular } from '@fluentui/react-icons/svg/history';
import type { Parameters } from '@contract/api/http';
import { valueText } from '@contract/api/json';
import { personLabel } from '@contract/identity/identity';
import { hasExtension } from '@contract/settings/publicSettings';
import { askingForPage, valueIfAny } from '@kit/commands/asking';
import type { Command } from '@kit/commands/commandRegistry';
import type { Answer, Found, Question } from '@kit/commands/question';
import { allows } from '@kit/registry/access';
import type { Tools } from '@kit/ui/useTools';
import { hasLogIds } from './names/filters';
import { type Kind, partsOf, textsCalled, textsHolding } from './names/storedOnCore';

type Log = 'sessions' | 'commands' | 'ftpLogs' | 'loginLogs' | 'operationLogs';

/** The filter that takes a person, and the one that takes a host. */
const LOGS: [Log, filters: Partial<Record<Kind, string>>, more?: Parameters][] = [
  ['sessions', { assets: 'asset', users: 'user' }, { activeTab: 'AllList' }],
  ['commands', { assets: 'asset', users: 'user' }],
  ['ftpLogs', { assets: 'asset', users: 'user' }],
  ['loginLogs', { users: 'username' }],
  ['operationLogs', { users: 'user' }],
];

/** A core lets an auditor list neither people nor hosts, so they are found in the logs. */
const findInLogs =
  (kind: Kind) =>
  async (text: string, { send }: Tools): Promise<Found> => {
    const texts = await Promise.all([textsCalled(kind, text, send, false), textsHolding(kind, text, send, false)]);
    const candidates = [...new Set(texts.flat())].map((label) => ({
      value: label,
      label,
      names: [...Object.values(partsOf(label)), label].filter(Boolean),
    }));
    return { candidates, isAll: candidates.length === 0 };
  };

const IN_LOGS = { users: findInLogs('users'), assets: findInLogs('assets') };
const FOR_AUDITORS = { users: 'reviewUsers', assets: 'reviewAssets' } as const;

function questionAbout(kind: Kind, { viewer }: Tools): Question {
  const shared = { title: `navigation:${kind}`, role: `navigation:${kind}.noun`, isOptional: true } as const;
  if (allows({ permission: 'admin' }, viewer)) return { ...shared, picker: { source: { resource: kind } } };
  if (hasExtension(viewer.settings, 'accessReview'))
    return { ...shared, picker: { source: { resource: FOR_AUDITORS[kind] } } };
  return { ...shared, find: IN_LOGS[kind] };
}

/** An id follows the record through a rename. A core's logs hold names alone. */
function filterValue(kind: Kind, answer: Answer | undefined, { viewer }: Tools): string | undefined {
  const row = answer?.row;
  if (!row || hasLogIds(viewer)) return valueIfAny(answer);
  return kind === 'users' ? personLabel(valueText(row.name), valueText(row.username)) : valueText(row.hostname);
}

/** Each opens a log for a host, a person and a period. */
export default function logCommands(tools: Tools): Command[] {
  const { catalogue, t } = tools;
  return LOGS.filter(([log]) => catalogue.link(log, 'list')).map(([log, filters, more]) => {
    const subjects = Object.entries(filters) as [Kind, string][];
    const questions: Question[] = [
      ...subjects.map(([kind]) => questionAbout(kind, tools)),
      { title: 'palette:period', isPeriod: true, isOptional: true },
    ];
    const pathFor = (answers: readonly Answer[]): string | undefined =>
      catalogue.link(log, 'list', {
        ...more,
        ...Object.fromEntries(subjects.map(([kind, key], place) => [key, filterValue(kind, answers[place], tools)])),
        ...answers[subjects.length]?.period,
      });
    // An auditor has no page for a person or a host, so a name alone leads to their sessions.
    const isProminent = (log === 'sessions' && !catalogue.link('assets', 'list')) || undefined;
    const command = { id: `log.${log}`, title: t(`navigation:${log}`), icon: <HistoryRegular />, isProminent };
    return askingForPage(command, questions, pathFor, tools);
  });
}
