import { sql } from 'kysely';
import { grantedLogins } from '@contract/access/verdict';
import { formatWireTime } from '@contract/datetime';
import type { OperationName, ResourceName } from '@contract/endpoints';
import { actionsOf } from '@contract/grants';
import type { Row } from '@contract/json';
import { allOf, type Condition, equals } from '../../engine/conditions';
import type { Context } from '../../engine/context';
import { computed } from '../../engine/derived';
import { defineView, type Model } from '../../engine/model';
import { defineOperation, type Domain } from '../../engine/route';
import { admin, type Rule, signedIn } from '../../engine/rules';
import type { Stored } from '../../engine/tables';
import { assets } from '../assets/assets';
import { isUnderNode } from '../assets/nodePaths';
import { rulesAbout } from './access';
import { assetGrants } from './assetPermissions';
import { FAVOURITE_NODE, grantedLevel, wholeGrantedTree } from './grantedTree';
import { Reach } from './reach';

/** The caller, a user and a group each get the same four calls. */
interface Subject {
  rule: Rule;
  reach(context: Context): Reach;
  assets: ResourceName;
  nodeAssets: ResourceName;
  tree: OperationName;
  systemUsers: OperationName;
}

const SUBJECTS: Subject[] = [
  {
    rule: signedIn,
    reach: (context) => Reach.ofCaller(context),
    assets: 'myAssets',
    nodeAssets: 'myNodeAssets',
    tree: 'myNodeTree',
    systemUsers: 'myAssetSystemUsers',
  },
  {
    rule: admin,
    reach: (context) => Reach.ofUserInPath(context),
    assets: 'userAssets',
    nodeAssets: 'userNodeAssets',
    tree: 'userNodeTree',
    systemUsers: 'userAssetSystemUsers',
  },
  {
    rule: admin,
    reach: (context) => Reach.ofGroupInPath(context),
    assets: 'groupAssets',
    nodeAssets: 'groupNodeAssets',
    tree: 'groupNodeTree',
    systemUsers: 'groupAssetSystemUsers',
  },
];

function inPathNode(reach: Reach): Condition {
  const { context } = reach;
  const nodeId = context.parameter('node');
  return nodeId === FAVOURITE_NODE
    ? reach.favouriteAssets
    : allOf([reach.assets, isUnderNode(context.records('nodes').get(nodeId))]);
}

function assetView(name: ResourceName, subject: Subject, where: (reach: Reach) => Condition): Model {
  return {
    ...defineView<'assets'>(name, assets, {
      rules: { list: subject.rule },
      scope: subject.rule === signedIn ? 'global' : 'org',
      where: (context) => where(subject.reach(context)),
      expose: [
        'id',
        'hostname',
        'ip',
        'protocols',
        'os',
        'domain',
        'platform',
        'comment',
        'is_active',
        'org_id',
        'org_name',
        'date_access_ends',
      ],
      derived: {
        date_access_ends: computed(({ id }, context) => {
          const end = subject.reach(context).endOfAccessTo(id);
          return end ? formatWireTime(end, context.request.zone) : null;
        }, 'datetime'),
      },
      modifiers: ['all'],
      search: ['hostname', 'ip', 'comment'],
    }),
    // Replaced, not inherited: the admin's filters would let a user probe labels and nodes.
    filters: { comment: (comment) => equals('assets.comment', comment) },
  };
}

/** All that the holder of a grant is told about a system user. */
const SHOWN_TO_HOLDER = [
  'id',
  'name',
  'username',
  'priority',
  'protocol',
  'login_mode',
  'sftp_root',
  'username_same_with_user',
  'su_enabled',
  'su_from',
] as const;

function presentSystemUser(user: Stored<'systemUsers'>): Row {
  return Object.fromEntries(SHOWN_TO_HOLDER.map((name) => [name, user[name]]));
}

/** Those that speak one of the asset's protocols, the default first, each with all that any rule lets it do. */
function systemUsersOnAsset(reach: Reach): Row[] {
  const { context } = reach;
  const asset = context.records('assets').get(context.parameter('asset'));
  const { target, rules } = rulesAbout(asset, reach.heldRules, context);
  return grantedLogins(rules.grants, target, rules).map(({ systemUser, actions }) => ({
    ...presentSystemUser(context.records('systemUsers').get(systemUser.id)),
    actions: actionsOf(actions),
  }));
}

export const grantedAssets: Required<Pick<Domain, 'models' | 'routes'>> = {
  models: SUBJECTS.flatMap((subject) => [
    assetView(subject.assets, subject, (reach) => reach.assets),
    assetView(subject.nodeAssets, subject, inPathNode),
  ]),
  routes: [
    ...SUBJECTS.flatMap((subject) => [
      defineOperation(subject.tree, {
        rule: subject.rule,
        run: (context) => grantedLevel(subject.reach(context), context.request.query.key ?? ''),
      }),
      defineOperation(subject.systemUsers, {
        rule: subject.rule,
        run: (context) => systemUsersOnAsset(subject.reach(context)),
      }),
    ]),
    defineOperation('myTreeWithAssets', {
      rule: signedIn,
      run: (context) => wholeGrantedTree(Reach.ofCaller(context), context.request.query.system_user),
    }),
    defineOperation('mySystemUsers', {
      rule: signedIn,
      run(context) {
        const granted = assetGrants.membersOf('system_users', 'systemuser', Reach.ofCaller(context).liveRules);
        return context
          .unscoped()
          .records('systemUsers')
          .all(sql`system_users.id in (${granted})`)
          .map(presentSystemUser);
      },
    }),
  ],
};
