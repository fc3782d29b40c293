import { Input, makeStyles, MessageBar, MessageBarBody, MessageBarTitle } from '@fluentui/react-components';
import { PersonQuestionMarkRegular } from '@fluentui/react-icons/svg/person-question-mark';
import { type ReactNode, useState } from 'react';
import type { AccessSnapshot, AccessScope } from '@contract/access/snapshot';
import { explainAccess, type Explanation, isBlocking } from '@contract/access/explain';
import { isIpAddress } from '@contract/access/addresses';
import { dependsOnHours } from '@contract/access/loginRules';
import { holdsAt } from '@contract/time/zones';
import { formatDate } from '@kit/text/dates';
import { useText } from '@kit/text/useText';
import { Card } from '@kit/ui/Card';
import { Placeholder } from '@kit/ui/Placeholder';
import { TextLink } from '@kit/ui/TextLink';
import { useTools } from '@kit/ui/useTools';
import { actionNames, isoOf } from '../parts/links';
import { personName } from '../parts/named';
import { Question, Questions, SubjectQuestion, useSubjects } from '../parts/questions';
import { Note, ReviewFrame, Scroller, WhenRead } from '../parts/ReviewFrame';
import { usePair } from '../worker/usePair';
import { fixFor } from './fixes';

const useStyles = makeStyles({
  answer: { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: '12px', overflowWrap: 'anywhere' },
  list: { display: 'grid', gap: '10px', margin: 0, paddingLeft: '20px', '& a': { display: 'table' } },
});

function Answer({ snapshot, address }: { snapshot: AccessSnapshot; address: string | undefined }): ReactNode {
  const styles = useStyles();
  const { catalogue, language, viewer, t } = useTools();
  const zone = holdsAt(viewer.zone, snapshot.time) ? viewer.zone : undefined;
  const [person] = snapshot.people;
  const [target] = snapshot.targets;
  if (!person || !target) return null;
  const { explanations, logins } = explainAccess({ ...snapshot, zone: zone?.name }, person, target, address);
  const outcome = explanations.some(isBlocking) ? 'error' : explanations.length > 0 ? 'warning' : 'success';
  const names = { user: personName(person), target: target.name };
  const dateOf = (time: number): string => formatDate(isoOf(time), language);
  const sentence = ({ cause, grant, signInRule, approvalRule }: Explanation): string =>
    t(`review:cause.${cause}`, {
      ...names,
      rule: (grant ?? signInRule ?? approvalRule)?.name,
      usernames: approvalRule?.systemUsernames.join(', '),
      protocols: target.protocols.join(', '),
      date: dateOf(!grant ? person.expires : cause === 'ruleNotStarted' ? grant.starts : grant.ends),
    });
  return (
    <div className={styles.answer}>
      <MessageBar intent={outcome} layout="multiline" role="status">
        <MessageBarBody>
          <MessageBarTitle>{t(`review:outcome.${outcome}`, names)}</MessageBarTitle>
        </MessageBarBody>
      </MessageBar>
      {explanations.length > 0 && (
        <Card title={t('review:why')}>
          <ul className={styles.list}>
            {explanations.map((explanation, index) => {
              const [text, path] = fixFor(explanation, person, target, catalogue);
              return (
                <li key={index}>
                  {sentence(explanation)} {path && <TextLink to={path}>{t(text)}</TextLink>}
                </li>
              );
            })}
          </ul>
        </Card>
      )}
      {logins.length > 0 && (
        <Card title={t('review:granted')}>
          <ul className={styles.list}>
            {logins.map(({ systemUser, actions, ends, grants }) => (
              <li key={systemUser.id}>
                {t('review:login', {
                  name: systemUser.name,
                  actions: actionNames(actions, t),
                  date: dateOf(ends),
                  rules: grants.map(({ name }) => name).join(', '),
                })}
              </li>
            ))}
          </ul>
        </Card>
      )}
      {outcome === 'success' && <Note text="review:rulesOnly" />}
      {zone && dependsOnHours(snapshot.signInRules) && <Note text="review:hoursIn" values={{ zone: zone.label }} />}
      <TextLink to={catalogue.linkToPage('effectiveAccess', { user: person.id })}>
        {t('review:allPaths', names)}
      </TextLink>
    </div>
  );
}

export default function WhyNotPage(): ReactNode {
  const t = useText();
  const { user, asset, application } = useSubjects();
  const [typed, setTyped] = useState('');
  const address = isIpAddress(typed.trim()) ? typed.trim() : undefined;
  const hasTarget = (asset ?? application) !== undefined;
  return (
    <ReviewFrame>
      <Questions start={!user ? 'user' : hasTarget ? undefined : 'asset'}>
        <SubjectQuestion subject="user" />
        <SubjectQuestion subject="asset" />
        <SubjectQuestion subject="application" />
        <Question
          name="address"
          label={t('review:theirAddress')}
          error={typed.trim() && !address ? t('review:notAnAddress') : undefined}
        >
          {(control) => <Input {...control} value={typed} onChange={(_, { value }) => setTyped(value)} />}
        </Question>
      </Questions>
      {user && hasTarget ? (
        <Judged scope={{ user, asset, application }} address={address} />
      ) : (
        <Placeholder
          icon={<PersonQuestionMarkRegular />}
          title={t('review:pickBoth')}
          detail={t('review:pickBothHint')}
        />
      )}
    </ReviewFrame>
  );
}

function Judged({ scope, address }: { scope: AccessScope; address?: string }): ReactNode {
  return (
    <Scroller>
      <WhenRead reading={usePair(scope)}>{(snapshot) => <Answer snapshot={snapshot} address={address} />}</WhenRead>
    </Scroller>
  );
}
