import { grantedLogins } from '@contract/access/verdict';
import type { TreeItem } from '@contract/api/tree';
import type { GrantedSystemUser } from '@contract/endpoints/permissions';
import { formatWireTime } from '@contract/time/datetime';
import type { Answering } from '@contract/endpoints';
import { actionsOf } from '@contract/access/grants';
import { allOf, type Condition, equals } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed } from '../../engine/models/derived';
import { defineView, type Model } from '../../engine/models/model';
import { defineOperation, type Domain } from '../../engine/requests/route';
import { admin, type Rule, signedIn } from '../../engine/requests/rules';
import type { Stored } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { assets } from '../assets/assets';
import { isUnderNode } from '../assets/nodePaths';
import { acrossCallersOrganisations } from '../common/beyondScope';
import { rulesAbout } from './access';
import { assetGrants } from './assetPermissions';
import { FAVOURITE_NODE, grantedLevel, levelWithAssets, wholeGrantedTree } from './grantedTree';
import { GrantedAccess } from './grantedAccess';
import { nodeKeys, targetOfAsset } from './snapshot';

type AssetList = `${'my' | 'user' | 'group'}${'' | 'Node'}Assets`;

/** The caller, a user and a group each get the same four calls. */
interface Subject {
  rule: Rule;
  access(context: Context): GrantedAccess;
  assets: AssetList;
  nodeAssets: AssetList;
  tree: Answering<TreeItem[]>;
  systemUsers: Answering<GrantedSystemUser[]>;
}

const SUBJECTS: Subject[] = [
  {
    rule: signedIn,
    access: (context) => GrantedAccess.ofCaller(context),
    assets: 'myAssets',
    nodeAssets: 'myNodeAssets',
    tree: 'myNodeTree',
    systemUsers: 'myAssetSystemUsers',
  },
  {
    rule: admin,
    access: (context) => GrantedAccess.ofUserInPath(context),
    assets: 'userAssets',
    nodeAssets: 'userNodeAssets',
    tree: 'userNodeTree',
    systemUsers: 'userAssetSystemUsers',
  },
  {
    rule: admin,
    access: (context) => GrantedAccess.ofGroupInPath(context),
    assets: 'groupAssets',
    nodeAssets: 'groupNodeAssets',
    tree: 'groupNodeTree',
    systemUsers: 'groupAssetSystemUsers',
  },
];

function inPathNode(access: GrantedAccess): Condition {
  const { context } = access;
  const nodeId = context.parameter('node');
  return nodeId === FAVOURITE_NODE
    ? access.favouriteAssets
    : allOf([access.assets, isUnderNode(context.records('nodes').get(nodeId))]);
}

function assetView(name: AssetList, subject: Subject, where: (access: GrantedAccess) => Condition): Model {
  return {
    ...defineView(name, assets, {
      rules: { list: subject.rule },
      scope: subject.rule === signedIn ? 'global' : 'org',
      where: (context) => where(subject.access(context)),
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
          const end = subject.access(context).endOfAccessTo(id);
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
function presentSystemUser(user: Stored<'systemUsers'>): GrantedSystemUser {
  const {
    id,
    name,
    username,
    priority,
    protocol,
    login_mode,
    sftp_root,
    username_same_with_user,
    su_enabled,
    su_from,
  } = user;
  return {
    id,
    name,
    username,
    priority,
    protocol,
    login_mode,
    sftp_root,
    username_same_with_user,
    su_enabled,
    su_from,
  };
}

/** Those that speak one of the asset's protocols, the default first, each with all that any rule lets it do. */
function systemUsersOnAsset(access: GrantedAccess): GrantedSystemUser[] {
  const { context } = access;
  const asset = context.records('assets').get(context.parameter('asset'));
  const home = context.within(asset.org_id);
  const target = targetOfAsset(asset, nodeKeys(home, asset.nodes));
  const rules = rulesAbout([asset.id], access.heldRules, home);
  return grantedLogins(rules.grants, target, rules).map(({ systemUser, actions }) => ({
    ...presentSystemUser(context.records('systemUsers').get(systemUser.id)),
    actions: actionsOf(actions),
  }));
}

export const grantedAssets: Required<Pick<Domain, 'models' | 'routes'>> = {
  models: SUBJECTS.flatMap((subject) => [
    assetView(subject.assets, subject, (access) => access.assets),
    assetView(subject.nodeAssets, subject, inPathNode),
  ]),
  routes: [
    ...SUBJECTS.flatMap((subject) => [
      defineOperation(subject.tree, {
        rule: subject.rule,
        run: (context) => grantedLevel(subject.access(context), context.request.query.key ?? ''),
      }),
      defineOperation(subject.systemUsers, {
        rule: subject.rule,
        run: (context) => systemUsersOnAsset(subject.access(context)),
      }),
    ]),
    defineOperation('myTreeWithAssets', {
      rule: signedIn,
      run: (context) => wholeGrantedTree(GrantedAccess.ofCaller(context)),
    }),
    defineOperation('myLevelWithAssets', {
      rule: signedIn,
      run: (context) => levelWithAssets(GrantedAccess.ofCaller(context)),
    }),
    defineOperation('mySystemUsers', {
      rule: signedIn,
      run(context) {
        const granted = assetGrants.membersOf('system_users', 'systemuser', GrantedAccess.ofCaller(context).liveRules);
        return acrossCallersOrganisations(context)
          .records('systemUsers')
          .all(sql`system_users.id in (${granted})`)
          .map(presentSystemUser);
      },
    }),
  ],
};
