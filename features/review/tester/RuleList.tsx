import { MessageBar, MessageBarBody, MessageBarTitle } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { Death } from '@contract/access/deadRules';
import { useText } from '@kit/text/useText';
import { TextLink } from '@kit/ui/TextLink';
import { Status } from '@kit/values/basicFormatters';
import { type ResultColumn, ResultTable } from '../parts/ResultTable';

export type Ruling = 'allow' | 'deny' | 'review';

export interface ListedRule {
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

function Part({ rule: { decides, death } }: { rule: ListedRule }): ReactNode {
  const t = useText();
  if (death) return <Status tone="warning">{t(`review:dead.${death}`)}</Status>;
  return decides && <Status tone="good">{t('review:decides')}</Status>;
}

const textOf = ({ name, matches }: ListedRule): string => `${name}\n${matches}`;

/** In the order in which they are matched. */
export function RuleList({ rules }: { rules: readonly ListedRule[] }): ReactNode {
  const t = useText();
  const columns: ResultColumn<ListedRule>[] = [
    { title: 'review:priority', cell: ({ priority }) => priority, isNarrow: true },
    { title: 'review:rule', cell: ({ name, path }) => <TextLink to={path}>{name}</TextLink> },
    { title: 'review:matches', cell: ({ matches }) => matches },
    { title: 'group.action', cell: ({ ruling }) => t(`review:ruling.${ruling}`), isNarrow: true },
    { title: 'review:part', cell: (rule) => <Part rule={rule} /> },
  ];
  return (
    <ResultTable label={t('review:rules')} items={rules} columns={columns} textOf={textOf} empty="review:noRules" />
  );
}
