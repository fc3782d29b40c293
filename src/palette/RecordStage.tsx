import { type ReactNode, useEffect, useState } from 'react';
import { keyOf } from '@contract/endpoints';
import { buildUrl, type Parameters } from '@contract/api/http';
import { useActions } from '@kit/actions/useActions';
import { useExtraActions } from '@kit/actions/useExtraActions';
import { candidateOf } from '@kit/commands/asking';
import type { Command } from '@kit/commands/commandRegistry';
import type { RecordParts } from '@kit/registry/manifest';
import { TAB_PARAMETER } from '@kit/ui/Tabs';
import { useTools } from '@kit/ui/useTools';
import { goingOn } from './answering';
import { type Entry, nearMisses, rank } from './ranking';
import { loadCommands } from './sentences/verbs';
import type { RecordStep } from './steps';
import { leadingTo, type StageProps } from './stage';
import { useKnownNames } from './useVocabulary';

export function RecordStage({
  step: { label, page, resource, row },
  query,
  vocabulary,
  children,
}: StageProps & { step: RecordStep }): ReactNode {
  const tools = useTools();
  const { catalogue, reportFailure, t } = tools;
  const [parts, setParts] = useState<RecordParts & { commands?: Command[] }>();
  useEffect(() => {
    Promise.all([page.loadRecordParts?.(), loadCommands(tools)]).then(
      ([own, commands]) => setParts({ ...own, commands }),
      (error: unknown) => {
        setParts({});
        reportFailure(error);
      },
    );
  }, [page, tools, reportFailure]);
  const { actions, isLoading } = useExtraActions(resource, parts?.actions);
  const bind = useActions({ source: { resource } });
  const names = useKnownNames(isLoading ? undefined : parts);
  if (!parts || isLoading) return children({ groups: [], isLoading: true });
  const open = (parameters?: Parameters): Pick<Entry, 'path' | 'run'> =>
    leadingTo(buildUrl(page.path, { id: keyOf(resource, row), ...parameters }), tools);
  const commands = bind(
    actions.filter(({ target }) => target !== 'none'),
    [row],
  ).map((command) => ({ ...command, keys: undefined }));
  // Any command that could be told about this record.
  const about = (parts.commands ?? []).flatMap(({ asks, ...command }): Entry[] => {
    const question = asks?.questions.find(({ picker }) => picker?.source.resource === resource);
    if (!asks || !question?.picker || commands.some(({ id }) => id === command.id)) return [];
    const answer = candidateOf(question.picker, row);
    const answers = asks.questions.map((each) => (each === question ? answer : undefined));
    return [{ ...command, ...goingOn(command.title, asks, answers) }];
  });
  const leading = commands.filter(({ isProminent }) => isProminent);
  const others = commands.filter(({ isProminent }) => !isProminent);
  const tabs = [
    ...(parts.tabs ?? []),
    ...catalogue.tabsOf(resource).map((tab) => ({ ...tab, title: `navigation:${tab.title}` as const })),
  ]
    .filter((tab) => tab.when?.(row) ?? true)
    .map(({ key, title }) => ({ id: key, title: t(title), ...open({ [TAB_PARAMETER]: key }) }));
  const groups = [
    { title: label, entries: [{ id: 'open', title: t('open'), ...open() }, ...leading, ...about, ...others] },
    { title: t('tabs'), entries: tabs.length > 1 ? tabs : [] },
  ];
  const known = { ...vocabulary, ...names };
  const matches = rank(groups, query, known);
  return children({ groups: matches.length > 0 ? matches : nearMisses(groups, query, known), isLoading: false });
}
