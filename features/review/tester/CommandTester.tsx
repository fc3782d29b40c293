import { Input, makeStyles, tokens } from '@fluentui/react-components';
import { WindowConsoleRegular } from '@fluentui/react-icons/svg/window-console';
import { type ReactNode, useState } from 'react';
import { deadCommandRules, inMatchingOrder } from '@contract/access/deadRules';
import { type CommandRule, judgeCommand } from '@contract/sessions/commandRules';
import { useText } from '@kit/text/useText';
import { LoadFailure, Loading, Placeholder } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { usePage } from '@store/hooks';
import { hasReviewApi } from '../data/reviewApi';
import { Question, Questions, SubjectQuestion, useSubjects } from '../parts/questions';
import { Column, Note } from '../parts/ReviewFrame';
import { Decision, RuleList } from './RuleList';

type Rule = CommandRule & { id: string; filter: string };

const RULINGS = ['deny', 'allow', 'review'] as const;

const useStyles = makeStyles({ line: { '& input': { fontFamily: tokens.fontFamilyMonospace } } });

const nameOf = ({ content }: Rule): string =>
  content
    .trim()
    .split(/\s*\n\s*/)
    .join(', ');

/** A core checks patterns as Python does, which takes some that a browser does not. */
function isReadable({ type, content }: Rule): boolean {
  try {
    return type === 'command' || new RegExp(content) instanceof RegExp;
  } catch {
    return false;
  }
}

function Judged({ systemUser, line }: { systemUser: string; line: string }): ReactNode {
  const { viewer, catalogue, t } = useTools();
  const resource = hasReviewApi(viewer) ? 'reviewCommandRules' : 'systemUserRules';
  const { data, isCurrent, error, refetch } = usePage({ resource, parameters: { systemUser } });
  if (error) return <LoadFailure error={error} onRetry={refetch} />;
  if (!data || !isCurrent) return <Loading />;
  const rules = inMatchingOrder(data.results as unknown as Rule[]);
  const unreadable = rules.find((rule) => !isReadable(rule));
  const judgement = line.trim() && !unreadable ? judgeCommand(rules, line) : undefined;
  const dead = deadCommandRules(rules);
  const detail = judgement?.rule
    ? t('review:commandMatched', { rule: nameOf(judgement.rule), command: judgement.command })
    : t('review:noRuleMatches');
  return (
    <>
      {judgement && <Decision ruling={judgement.verdict} detail={detail} />}
      {unreadable && <Note text="review:unreadablePattern" values={{ rule: unreadable.content }} />}
      {!hasReviewApi(viewer) && <Note text="review:coreMatchesOtherwise" />}
      <RuleList
        id="testedCommandRules"
        rules={rules.map((rule) => ({
          key: rule.id,
          name: nameOf(rule),
          path: catalogue.link('commandRules', 'update', { id: rule.id, filter: rule.filter }),
          priority: rule.priority,
          matches: t(`review:matches.${rule.type}`),
          ruling: RULINGS[rule.action],
          decides: rule === judgement?.rule,
          death: dead.get(rule),
        }))}
      />
    </>
  );
}

export function CommandTester(): ReactNode {
  const styles = useStyles();
  const t = useText();
  const { systemUser } = useSubjects();
  // Not in the address: a command line can hold a password.
  const [line, setLine] = useState('');
  return (
    <Column>
      <Questions start={systemUser ? 'command' : 'systemUser'}>
        <SubjectQuestion subject="systemUser" />
        <Question name="command" label={t('review:commandLine')}>
          {(control) => (
            <Input
              {...control}
              className={styles.line}
              spellCheck={false}
              value={line}
              onChange={(_, { value }) => setLine(value)}
            />
          )}
        </Question>
      </Questions>
      {systemUser ? (
        <Judged systemUser={systemUser} line={line} />
      ) : (
        <Placeholder
          icon={<WindowConsoleRegular />}
          title={t('review:pickSystemUser')}
          detail={t('review:pickSystemUserHint')}
        />
      )}
    </Column>
  );
}
