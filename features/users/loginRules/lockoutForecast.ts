import { momentAt } from '@contract/access/explain';
import {
  judgeCoreLogin,
  judgeLogin,
  type LoginMoment,
  type LoginRule,
  sampleMoments,
} from '@contract/access/loginRules';
import type { LoginRuleRow } from '@contract/endpoints/identity';
import { hasExtension } from '@contract/settings/publicSettings';
import { holdsAt } from '@contract/time/zones';
import { type ForecastContext, type Forecaster, isWriteTo, type Write } from '@kit/consequences/writes';
import { resourceApi } from '@store/resourceApi';

type Lockout = 'ownAlways' | 'ownNow' | 'ownAtTimes' | 'always';

type RuleWrite = Write<LoginRuleRow>;
type Rule = LoginRule & { id?: string };

const ownerAfter = ({ record, values }: RuleWrite): string => values?.user ?? record.user ?? '';

function ruleAfter({ record, values = {} }: RuleWrite): Rule {
  const rules = {
    ip_group: values['rules.ip_group'] ?? values.rules?.ip_group ?? record.rules?.ip_group ?? [],
    time_period: values['rules.time_period'] ?? values.rules?.time_period ?? record.rules?.time_period ?? [],
  };
  return {
    id: record.id,
    priority: values.priority ?? record.priority ?? 50,
    action: values.action ?? record.action ?? 'reject',
    is_active: values.is_active ?? record.is_active ?? true,
    reviewers: values.reviewers ?? record.reviewers,
    rules,
    date_updated: new Date().toISOString(),
  };
}

async function lockoutOf(
  user: string,
  writes: readonly RuleWrite[],
  { send, viewer }: ForecastContext,
): Promise<Lockout | undefined> {
  const before = (await send(resourceApi('loginRules').list, { parameters: { user } })).results;

  const after: Rule[] = [
    ...before.filter(({ id }) => !writes.some(({ record }) => record.id === id)),
    ...writes.filter((write) => write.kind !== 'delete' && ownerAfter(write) === user).map(ruleAfter),
  ];
  const judge = hasExtension(viewer.settings, 'everyLoginRule') ? judgeLogin : judgeCoreLogin;
  const moments = sampleMoments([...before, ...after]);
  const isRefused = (moment: LoginMoment): boolean => judge(after, moment).action === 'reject';
  const getsHarder = (moment: LoginMoment): boolean => {
    const { action } = judge(before, moment);
    return action !== 'reject' && ![action, 'allow'].includes(judge(after, moment).action);
  };
  if (!moments.some(getsHarder)) return undefined;
  const isOwn = user === viewer.profile.id;
  if (moments.every(isRefused)) return isOwn ? 'ownAlways' : 'always';
  if (!isOwn) return undefined;
  const now = holdsAt(viewer.zone, Date.now()) && momentAt(Date.now(), viewer.zone.name);
  return now && moments.every(({ address }) => isRefused({ ...now, address })) ? 'ownNow' : 'ownAtTimes';
}

/** Asks before a change to login rules narrows the viewer's own way in, or leaves somebody else none at all. */
const forecastLockout: Forecaster = async (all, context) => {
  const writes = all.filter(isWriteTo('loginRules'));
  const users = new Set(writes.flatMap((write) => [write.record.user ?? '', ownerAfter(write)]).filter(Boolean));
  const found = await Promise.all([...users].map((user) => lockoutOf(user, writes, context)));
  const lockout = found.find((each) => each?.startsWith('own')) ?? found.find(Boolean);
  if (!lockout) return undefined;
  return {
    content: context.t(`users:lockout.${lockout}`),
    question: lockout === 'always' ? 'users:lockout.question' : 'users:lockout.ownQuestion',
  };
};

export default forecastLockout;
