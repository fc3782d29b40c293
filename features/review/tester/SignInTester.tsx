import { Input } from '@fluentui/react-components';
import { PersonKeyRegular } from '@fluentui/react-icons/svg/person-key';
import { DateTime } from 'luxon';
import { type ReactNode, useMemo, useState } from 'react';
import { deadLoginRules } from '@contract/access/deadRules';
import type { AccessSnapshot } from '@contract/access/snapshot';
import { loginJudgeOf, momentAt } from '@contract/access/explain';
import { isIpAddress } from '@contract/access/addresses';
import { dependsOnHours } from '@contract/access/loginRules';
import { holdsAt } from '@contract/time/zones';
import { useText } from '@kit/text/useText';
import { Placeholder } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { Question, Questions, SubjectQuestion, useSubjects } from '../parts/questions';
import { Column, Note, WhenRead } from '../parts/ReviewFrame';
import { usePair } from '../worker/usePair';
import { Decision, RuleList } from './RuleList';

const RULINGS = { reject: 'deny', confirm: 'review', allow: 'allow' } as const;

function Judged({
  snapshot,
  attempt,
}: {
  snapshot: AccessSnapshot;
  attempt?: { address: string; time: number };
}): ReactNode {
  const { catalogue, viewer, t } = useTools();
  const { signInRules: rules } = snapshot;
  const judge = loginJudgeOf(snapshot);
  const dead = useMemo(() => deadLoginRules(rules, judge), [rules, judge]);
  const zone = holdsAt(viewer.zone, attempt?.time ?? snapshot.time) ? viewer.zone : undefined;
  const canJudge = zone !== undefined || !dependsOnHours(rules);
  const outcome =
    attempt && canJudge ? judge(rules, { address: attempt.address, ...momentAt(attempt.time, zone?.name) }) : undefined;
  const detail = outcome?.rule
    ? t('review:ruleDecides', { rule: outcome.rule.name })
    : t(outcome?.action === 'reject' ? 'review:outsideAllowed' : 'review:noRuleMatches');
  return (
    <>
      {outcome && <Decision ruling={RULINGS[outcome.action]} detail={detail} />}
      {zone && <Note text="review:serverZone" values={{ zone: zone.label }} />}
      {!canJudge && <Note text="review:zoneUnknown" />}
      {snapshot.heedsFirstRule && rules.length > 1 && <Note text="review:firstRuleOnly" />}
      <RuleList
        id="testedLoginRules"
        rules={rules
          .toSorted((left, right) => left.priority - right.priority)
          .map((rule) => ({
            key: rule.id,
            name: rule.name,
            path: catalogue.link('loginRules', 'update', { id: rule.id, user: rule.user }),
            priority: rule.priority,
            matches: rule.rules.ip_group.join(', '),
            ruling: RULINGS[rule.action],
            decides: rule === outcome?.rule,
            death: dead.get(rule),
          }))}
      />
    </>
  );
}

export function SignInTester(): ReactNode {
  const t = useText();
  const { user } = useSubjects();
  const [typed, setTyped] = useState('');
  const [when, setWhen] = useState(() => DateTime.now().toFormat("yyyy-MM-dd'T'HH:mm"));
  const reading = usePair(user ? { user } : undefined);
  const address = typed.trim();
  const time = DateTime.fromISO(when);
  const attempt = isIpAddress(address) && time.isValid ? { address, time: time.toMillis() } : undefined;
  return (
    <Column>
      <Questions start={user ? 'address' : 'user'}>
        <SubjectQuestion subject="user" />
        <Question
          name="address"
          label={t('review:address')}
          error={address && !isIpAddress(address) ? t('review:notAnAddress') : undefined}
        >
          {(control) => <Input {...control} value={typed} onChange={(_, { value }) => setTyped(value)} />}
        </Question>
        <Question name="time" label={t('review:time')} error={time.isValid ? undefined : t('form.required')}>
          {(control) => (
            <Input {...control} type="datetime-local" value={when} onChange={(_, { value }) => setWhen(value)} />
          )}
        </Question>
      </Questions>
      {user ? (
        <WhenRead reading={reading}>{(snapshot) => <Judged snapshot={snapshot} attempt={attempt} />}</WhenRead>
      ) : (
        <Placeholder icon={<PersonKeyRegular />} title={t('review:pickUser')} detail={t('review:pickUserForRules')} />
      )}
    </Column>
  );
}
