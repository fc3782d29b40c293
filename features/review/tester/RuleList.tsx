import { MessageBar, MessageBarBody, MessageBarTitle } from '@fluentui/react-components';
import { type ReactNode, useMemo } from 'react';
import type { Death } from '@contract/access/deadRules';
import { type LocalColumn, LocalList } from '@kit/list/LocalList';
import { type Translate, useText } from '@kit/text/useText';
import { TextLink } from '@kit/ui/TextLink';
import { Status } from '@kit/values/basicFormatters';
import { keyOfRow } from '../parts/useWorkerRows';

export type Ruling = 'allow' | 'deny' | 'review';

export interface ListedRule {
  key: string;
  name: string;
  path: string | undefined;
  priority: number;
  /** What it matches. */
  matches: string;
  ruling: Ruling;
  decides: boolean;
  death: Death | undefined;
}

const INTENTS = { allow: 'success', deny: 'error', review: 'warning' } as const;

export function Decision({ ruling, detail }: { ruling: Ruling; detail: string }): ReactNode {
  return (
    <div>
      <MessageBar intent={INTENTS[ruling]} layout="multiline" role="status">
        <MessageBarBody>
          <MessageBarTitle>{useText()(`review:decision.${ruling}`)}</MessageBarTitle>
          {detail}
        </MessageBarBody>
      </MessageBar>
    </div>
  );
}

function partOf({ decides, death }: ListedRule, t: Translate): string {
  if (death) return t(`review:dead.${death}`);
  return decides ? t('review:decides') : '';
}

const columnsIn = (t: Translate): LocalColumn<ListedRule>[] => [
  {
    field: 'rule',
    title: 'review:rule',
    text: ({ name }) => name,
    cell: ({ name, path }) => <TextLink to={path}>{name}</TextLink>,
  },
  { field: 'priority', title: 'review:priority', text: ({ priority }) => String(priority) },
  { field: 'matches', title: 'review:matches', text: ({ matches }) => matches },
  { field: 'ruling', title: 'group.action', text: ({ ruling }) => t(`review:ruling.${ruling}`) },
  {
    field: 'part',
    title: 'review:part',
    text: (rule) => partOf(rule, t),
    cell: (rule) => partOf(rule, t) && <Status tone={rule.death ? 'warning' : 'good'}>{partOf(rule, t)}</Status>,
  },
];

/** In the order in which they are matched. */
export function RuleList({ id, rules }: { id: string; rules: readonly ListedRule[] }): ReactNode {
  const t = useText();
  const columns = useMemo(() => columnsIn(t), [t]);
  return <LocalList id={id} rows={rules} keyOf={keyOfRow} columns={columns} empty="review:noRules" />;
}
