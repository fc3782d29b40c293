import type { Person, Target } from '@contract/access/snapshot';
import type { Explanation } from '@contract/access/explain';
import { categoryOf } from '@contract/assets/applications';
import type { Catalogue } from '@kit/registry/catalogue';
import type { MessageKey } from '@kit/text/useText';
import { GRANT_RESOURCES, targetPage } from '../parts/links';

/** The page on which a cause is put right. It is undefined for a viewer who may not open that page. */
export function fixFor(
  { cause, grant, signInRule, approvalRule }: Explanation,
  person: Person,
  target: Target,
  catalogue: Catalogue,
): [text: MessageKey, path: string | undefined] {
  const rules = GRANT_RESOURCES[target.kind];
  const kind = target.kind === 'application' ? { category: categoryOf(target.address), type: target.address } : {};
  switch (cause) {
    case 'userExpired':
      return ['review:fix.userExpired', catalogue.link('users', 'update', { id: person.id })];
    case 'userInactive':
    case 'lockedOut':
      return [`review:fix.${cause}`, catalogue.link('users', 'detail', { id: person.id, activeTab: 'UserInfo' })];
    case 'targetInactive':
      return ['review:fix.targetInactive', targetPage(target, catalogue, 'Detail')];
    case 'noRule':
      return [
        'review:fix.noRule',
        catalogue.link(rules, 'create', { ...kind, user: person.id, [target.kind]: target.id }),
      ];
    case 'ruleExpired':
    case 'ruleInactive':
    case 'ruleNotStarted':
    case 'noSystemUser':
    case 'noConnect':
      return [`review:fix.${cause}`, catalogue.link(rules, 'update', { ...kind, id: grant?.id })];
    case 'approvalRequired':
    case 'approvalByName':
      return ['review:fix.loginRule', catalogue.link('assetLoginRules', 'detail', { id: approvalRule?.id })];
    case 'signInRefused':
    case 'signInNotAllowed':
    case 'signInFromSome':
    case 'signInHoursUnknown':
    case 'signInNeedsApproval':
      return ['review:fix.loginRule', catalogue.link('loginRules', 'update', { id: signInRule?.id, user: person.id })];
  }
}
