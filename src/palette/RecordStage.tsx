import { type ReactNode, useEffect, useState } from 'react';
import { keyOf } from '@contract/endpoints';
import { buildUrl, type Parameters } from '@contract/api/http';
import { useActions } from '@kit/actions/useActions';
import { useExtraActions } from '@kit/actions/useExtraActions';
import type { RecordParts } from '@kit/registry/manifest';
import { TAB_PARAMETER } from '@kit/ui/Tabs';
import { useTools } from '@kit/ui/useTools';
import { type Entry, rank } from './ranking';
import type { RecordStep } from './steps';
import { leadingTo, type StageProps } from './stage';

export function RecordStage({
  step: { label, page, resource, row },
  query,
  vocabulary,
  children,
}: StageProps & { step: RecordStep }): ReactNode {
  const tools = useTools();
  const { catalogue, reportFailure, t } = tools;
  const [parts, setParts] = useState<RecordParts>();
  useEffect(() => {
    page.loadRecordParts?.().then(setParts, (error: unknown) => {
      setParts({});
      reportFailure(error);
    });
  }, [page, reportFailure]);
  const { actions, isLoading } = useExtraActions(resource, parts?.actions);
  const bind = useActions({ source: { resource } });
  if (!parts || isLoading) return children({ groups: [], isLoading: true });
  const open = (parameters?: Parameters): Pick<Entry, 'path' | 'run'> =>
    leadingTo(buildUrl(page.path, { id: keyOf(resource, row), ...parameters }), tools);
  const commands = bind(
    actions.filter(({ target }) => target !== 'none'),
    [row],
  ).map((command) => ({ ...command, keys: undefined }));
  const tabs = [
    ...(parts.tabs ?? []),
    ...catalogue.tabsOf(resource).map((tab) => ({ ...tab, title: `navigation:${tab.title}` as const })),
  ]
    .filter((tab) => tab.when?.(row) ?? true)
    .map(({ key, title }) => ({ id: key, title: t(title), ...open({ [TAB_PARAMETER]: key }) }));
  const groups = [
    { title: label, entries: [{ id: 'open', title: t('open'), ...open() }, ...commands] },
    { title: t('tabs'), entries: tabs.length > 1 ? tabs : [] },
  ];
  return children({ groups: rank(groups, query, vocabulary), isLoading: false });
}
