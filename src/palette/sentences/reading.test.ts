/** @zone Asia/Shanghai */
import { DateTime } from 'luxon';
import pinyin from 'pinyin-match';
import { findCandidates } from '@kit/commands/asking';
import { Catalogue, collectContents } from '@kit/registry/catalogue';
import { createI18n } from '@kit/text/i18n';
import { startStore } from '@testing/console';
import { addSentenceEstate } from '@testing/sentences';
import { FEATURES } from '../../features';
import { FILLERS, NAMED_KEYS, otherNamesFor } from '../otherNames';
import { wordKey } from './atoms';
import { Lexicon } from './lexicon';
import { Lookups } from './Lookups';
import { understand } from './reading';
import { deedsOf, loadRepertoire } from './verbs';

/** A Friday, at an hour when it is still Thursday in Greenwich. */
const now = DateTime.fromISO('2030-05-10T06:00');
const fillers = new Set(FILLERS.map(wordKey));

/** Reads lines with the product's own actions, as somebody who is signed in to the test server. */
async function readerFor(username: string, features = FEATURES) {
  const { store, send } = await startStore(username);
  const viewer = store.getState().viewer.current;
  const texts = createI18n('en');
  await texts.loadLanguages(['en', 'cn']);
  const loadTexts = (namespaces) => texts.loadNamespaces(namespaces);
  const catalogue = new Catalogue(collectContents(features, loadTexts), viewer);
  const t = (key, values, lng) => texts.t(key, { ...values, lng });
  const tools: any = { viewer, send, catalogue, loadTexts, t };
  const repertoire = await loadRepertoire(tools);
  const keysOf = (title) => NAMED_KEYS.filter((key) => texts.exists(key) && t(key, {}, 'en') === title);
  const names = {
    translationsOf: (title) => keysOf(title).map((key) => t(key, {}, 'cn')),
    otherNamesOf: (title) => keysOf(title).flatMap(otherNamesFor),
  };
  const lexicon = new Lexicon(deedsOf(repertoire, [], names as any, tools), fillers, pinyin.match);
  const lookups = new Lookups(({ question, text, first }) => findCandidates(question, text, tools, first?.row));
  const asked = ({ slot, ...rest }: any) => ({ ...rest, question: slot.question });
  const world = { now, fillers, lookUp: (slot, text, first) => lookups.known(asked({ slot, text, first })) };
  return async (line: string, choice?) => {
    for (;;) {
      const understood = understand(line, lexicon, world, choice);
      expect(lookups.error).toBeUndefined();
      if (understood.wanted.length === 0) return understood;
      await Promise.all(understood.wanted.map((lookup) => lookups.ask(asked(lookup))));
    }
  };
}

const clock = (time?: DateTime) => time?.toFormat('MM-dd HH:mm') ?? '';

function spelt({ verb, fills }) {
  const parts = fills
    .toSorted((left, right) => left.slot - right.slot)
    .map(({ slot, record, time }) => {
      if (!record) return `${clock(time.start)}>${clock(time.end)}`;
      const { hostname, username, name, value, full_value } = record.row;
      const isHost = hostname === 'nova' && verb.slots[slot].kind === 'assets';
      return isHost ? 'host nova' : (hostname ?? username ?? (full_value ? value : value ? `${name}:${value}` : name));
    });
  return `${verb.title}: ${parts.join(', ')}`;
}

/** A sure reading, else `guessed` and the first, else `ambiguous` and all. Empty where there is none. */
function outcomeOf({ readings }) {
  const [first] = readings;
  if (first?.doubt !== 'ambiguous') return first ? [first.doubt, spelt(first)].filter(Boolean).join(' ') : '';
  const all = readings.filter(({ doubt }) => doubt === 'ambiguous').map(spelt);
  return `ambiguous ${all.sort().join(' | ')}`;
}

const GRANT = 'Grant to a user: db-01, dev2, >05-24 06:00';
const YESTERDAY = '05-09 00:00>05-09 23:59';

/** Each reading with the lines that have it. */
const ADMIN: [string, string[]][] = [
  [
    'Connect: db-01',
    ['ssh db-01', 'db-01 ssh', 'SSH DB-01', 'connect to db-01', 'please ssh into db-01', 'log in to db-01'],
  ],
  ['Connect: db-01', ['ssh 192.0.2.1', '连接db-01', '连接到 db-01', '登录db-01', 'lianjie db-01', 'lj db-01']],
  ['Connect: db-01', ['ｓｓｈ　ｄｂ－０１', '  ssh   db-01  ', 'ssh "db-01"', 'ssh host:db-01', 'ssh db-01.']],
  [
    'Connect: db-01, deploy',
    ['connect db-01 as deploy', 'ssh deploy@db-01', 'as deploy ssh db-01', '以deploy连接db-01'],
  ],
  ['Connect: db-01, root', ['ssh root@192.0.2.1', 'ssh -l root db-01', '用 root 账号登录 db-01']],
  ['Connect: db-010', ['ssh db-010']],
  ['Connect: six', ['ssh 2001:db8::1']],
  ['Connect: build box', ['ssh build box', "ssh 'build box'", '连接“build box”', 'build  box ssh']],
  ['Connect: 订单库', ['连接订单库', 'ssh 订单库', '订单库连接', 'lianjie订单库']],
  ['Connect: web服务器', ['连接web服务器']],
  ['Connect: node', ['ssh node']],
  ['Connect: delete', ['ssh delete']],
  ['Delete: delete', ['delete delete']],
  ['Connect: 14d', ['ssh 14d']],
  ['Connect: on', ['ssh on', 'ssh "on"']],
  ['Connect: host nova', ['ssh nova']],
  ['Deactivate: dev1', ['deactivate dev1', 'dev1 deactivate', 'disable the user dev1', 'turn dev1 off']],
  ['Deactivate: dev1', ['禁用dev1', '停用 dev1', '把dev1禁用', '请禁用用户dev1', 'jinyong dev1', 'ty dev1']],
  ['Deactivate: dev1, dev2', ['deactivate dev1 dev2', 'deactivate dev1, dev2', '禁用dev1和dev2']],
  ['Deactivate: user', ['deactivate user', 'deactivate user user']],
  ['Deactivate: nova', ['deactivate user nova', 'deactivate user:nova', '禁用用户：nova', '禁用nova用户']],
  ['Deactivate: host nova', ['deactivate host nova', '禁用主机nova']],
  ['Deactivate: zhangsan', ['禁用张三', 'deactivate 张三']],
  ['Deactivate: zhangsanfeng', ['禁用张三丰']],
  ['Deactivate: pobrien', ["deactivate Pat O'Brien", `deactivate "pat o'brien"`]],
  ['Deactivate: kim@example.test', ['deactivate kim@example.test', 'Kim Lee deactivate']],
  ['Reset MFA: dev1', ['reset mfa dev1', "reset dev1's MFA", 'reset 2fa for dev1', 'dev1 mfa reset']],
  ['Reset MFA: dev1', ['重置MFA dev1', '重置dev1的MFA', 'chongzhi mfa dev1', 'czmfa dev1']],
  ['Mail a password reset: dev1', ['reset password dev1', '给dev1重置密码']],
  ['Unblock sign-in: dev1', ['unblock dev1', 'unlock dev1', '解锁dev1', 'jiesuo dev1']],
  ['Offboard: dev1', ['offboard dev1', 'dev1离职', '给dev1办理离职']],
  [
    'Offboard: dev1, dev2',
    ['offboard dev1 dev2', 'offboard dev1 to dev2', 'to dev2 offboard dev1', 'dev1离职，交给dev2'],
  ],
  [GRANT, ['grant dev2 db-01 14d', 'grant db-01 to dev2 for 2 weeks', '14d db-01 dev2 grant', 'GRANT DEV2 DB-01 2W']],
  [GRANT, ['give dev2 access to db-01 for two weeks', 'let dev2 connect to db-01 for 14 days']],
  [GRANT, ['授权 dev2 db-01 14天', '给dev2授权db-01 14天', '把db-01授权给dev2两周', '授权　dev2　db-01　１４天']],
  [GRANT, ['shouquan dev2 db-01 14tian', 'sq dev2 db-01 14d', '授权dev2访问db-01十四天']],
  ['Grant to a user: db-01, dev2', ['give dev2 db-01']],
  ['Grant to a user: db-01, user', ['grant user db-01', 'grant db-01 to user']],
  ['Grant to a user: db-01, nova', ['grant nova db-01']],
  ['Grant to a user: 订单库, zhangsan, >05-13 06:00', ['授权张三订单库三天']],
  [
    'Grant to a user: db-01, dev2, deploy, >05-10 06:30',
    ['grant dev2 db-01 as deploy 30m', '授权dev2 deploy@db-01 半小时'],
  ],
  ['Grant to a user: db-01, dev2, >06-01 23:59', ['grant dev2 db-01 until 2030-06-01', '授权dev2 db-01 到6月1日']],
  [
    'Grant to a user: db-01, dev2, >05-11 23:59',
    ['grant dev2 db-01 until tomorrow', 'grant dev2 db-01 until:saturday'],
  ],
  ['Grant to a user: db-01, dev2, >08-10 06:00', ['grant dev2 db-01 3mo', '授权dev2 db-01 三个月']],
  ['Grant to a user: 14d, dev2, >05-10 08:00', ['grant dev2 14d 2h']],
  ['Grant to a user: 14d, dev2', ['grant dev2 "14d"']],
  ['Grant to a user: web-01, web-02, dev2', ['grant dev2 web-01 and web-02']],
  [
    'Request access: db-01, >05-10 08:00',
    ['request db-01 2h', 'request access to db-01 for 2 hours', '申请db-01 2小时'],
  ],
  [
    `Sessions: db-01, ${YESTERDAY}`,
    ['sessions db-01 yesterday', "yesterday's sessions on db-01", 'sessions db-01 2030-05-09'],
  ],
  [
    `Sessions: db-01, ${YESTERDAY}`,
    ['db-01昨天的会话', '会话 db-01 昨天', 'huihua db-01 zuotian', '查看db-01 5月9日的会话记录'],
  ],
  ['Sessions: db-01, dev1, 05-10 00:00>05-10 23:59', ['sessions dev1 db-01 today', 'dev1今天在db-01上的会话']],
  ['Sessions: 04-29 00:00>05-05 23:59', ['sessions last week', '上周会话']],
  [
    'Commands: dev1, 05-03 06:00>',
    ['commands dev1 since:7d', 'commands by dev1 in the last 7 days', '命令 dev1 since：７d'],
  ],
  ['Commands: dev1, 05-03 06:00>', ['dev1最近7天的命令', 'commands dev1 1w', 'commands dev1 past week']],
  ['Commands: dev1, 05-09 00:00>', ['commands dev1 since yesterday', 'dev1昨天以来的命令']],
  [
    'Commands: dev1, 05-01 00:00>05-03 23:59',
    ['commands dev1 since:2030-05-01 until:2030-05-03', 'commands dev1 from 2030-05-01 to 2030-05-03'],
  ],
  ['Sign-in log: dev1, 05-10 00:00>05-10 23:59', ['login log dev1 today', 'dev1今天的登录日志']],
  ['Who has access: db-01', ['who db-01', 'who can access db-01?', 'who has access to db-01', '谁能访问db-01？']],
  ['What can this person reach?: dev2', ['what can dev2 reach', 'dev2能访问什么']],
  ['Connection check: dev2, db-01', ['why dev2 db-01', 'why db-01 dev2', "why can't dev2 connect to db-01?"]],
  ['Connection check: dev2, db-01', ['为什么dev2连不上db-01', 'dev2为什么连不上db-01', 'wsm dev2 db-01']],
  ['Add a label: db-01, env:prod', ['label db-01 env:prod', 'add label env:prod to db-01', 'tag db-01 env：prod']],
  ['Add a label: db-01, 环境:生产', ['给db-01打标签环境：生产']],
  ['Add a label: env:prod', ['label env:prod']],
  ['Add to a group: dev1, on-call', ['add dev1 to on-call', 'add dev1 to group on-call', '把dev1加入on-call']],
  ['Move to a node: db-01, staging', ['move db-01 to staging', '把db-01移动到staging']],
  ['Extend expiry: dev1, >06-09 06:00', ['extend dev1 30d', 'dev1延期30天']],

  ['guessed Deactivate: dev1', ['deactivte dev1', 'daectivate dev1', 'deactivatee dev1', 'deact dev1']],
  ['guessed Connect: db-01', ['shh db-01', 'conect db-01', 'ssh db-0']],
  ['guessed Connect: 订单库', ['连接订单']],
  [`guessed Sessions: db-01, ${YESTERDAY}`, ['sesions db-01 yesterday', 'sessions db-01 yest']],
  [`guessed ${GRANT}`, ['grnat dev2 db-01 14d', 'grant dev2 db-01 14']],

  ['ambiguous Deactivate: host nova | Deactivate: nova', ['deactivate nova', '禁用nova']],
  ['ambiguous Sessions: host nova | Sessions: nova', ['sessions nova']],
  ['ambiguous Connect: twin-a | Connect: twin-b', ['ssh 192.0.2.99']],
  ['ambiguous Offboard: wei1 | Offboard: wei2', ['offboard Li Wei']],
  ['ambiguous Add a label: db-01, env:prod | Add a label: db-01, env:test', ['label db-01 env']],
  ['ambiguous Grant to a user: db-01 | Request access: db-01', ['sq db-01']],
  ['ambiguous Delete: dev1 | Remove from organisation: dev1', ['remove dev1']],
  ['ambiguous Mail a password reset: dev1 | Mail an SSH key reset: dev1 | Reset MFA: dev1', ['reset dev1', '重置dev1']],

  // A typo in a record, a word left over, the wrong kind of record, and times that make no sense.
  [
    '',
    ['deactivate dve1', 'ssh bd-01', 'ssh db-011', '禁用张四', 'dcativte dev1', "don't delete dev1", '不要删除dev1'],
  ],
  ['', ['ssh dev1', 'unblock db-01', 'ssh db-01 web-01', 'ssh db-01 as nobody', 'db-01', 'deactivate', 'ssh ""']],
  ['', ['grant dev2 db-01 yesterday', 'grant dev2 db-01 0d', 'grant dev2 db-01 2030-02-30', 'sessions db-01 tomorrow']],
  ['', [`ssh ${'db-01 '.repeat(200)}`, 'ssh <img src=x>', 'ssh %', 'ssh @@ ::']],
];

const AUDITOR: [string, string[]][] = [
  [`Sessions: db-01, ${YESTERDAY}`, ['sessions db-01 yesterday', '192.0.2.1昨天的会话']],
  ['Sessions: node', ['sessions node']],
  ['Sessions: db-01', ['db-01']],
  ['Commands: dev1, 05-03 06:00>', ['commands dev1 since:7d']],
  ['Who has access: db-01', ['who db-01']],
  ['Connection check: dev2, db-01', ['why dev2 db-01']],
  ['', ['deactivate dev1', '禁用dev1', 'reset mfa dev1', 'offboard dev1', 'grant dev2 db-01 14d', 'label env:prod']],
];

const USER: [string, string[]][] = [
  ['Request access: web-01, >05-10 08:00', ['request web-01 2h', '申请web-01两小时', 'sq web-01 2h']],
  ['Request access: web-01, deploy, >05-10 07:30', ['request web-01 as deploy for 1h30m']],
  ['Request access: node', ['request node']],
  ['', ['deactivate dev1', 'unblock dev1', '授权 dev2 db-01 14天', 'sessions db-01', 'who db-01', 'why dev2 db-01']],
];

beforeAll(addSentenceEstate, 60_000);

describe.each([
  ['admin', ADMIN],
  ['auditor', AUDITOR],
  ['dev2', USER],
])('%s', (username, table) => {
  let read;
  beforeAll(async () => void (read = await readerFor(username)), 120_000);
  test.each(table.flatMap(([reading, lines]) => lines.map((line) => [line.slice(0, 60), reading, line])))(
    '%s → %s',
    async (_, reading, line) => expect(outcomeOf(await read(line))).toBe(reading),
  );
});

describe('a doubt', () => {
  let read;
  beforeAll(async () => void (read = await readerFor('admin')), 120_000);
  const lines = ADMIN.filter(([reading]) => /^(guessed|ambiguous)/.test(reading)).flatMap(([, some]) => some);

  test.each(lines)('about "%s" is settled by picking any of its readings', async (line) => {
    for (const reading of (await read(line)).readings)
      expect(outcomeOf(await read(reading.choice.line, reading.choice))).toBe(spelt(reading));
  });

  test('stays settled while the line goes on, and comes back for another line', async () => {
    const { readings } = await read('offboard Li Wei');
    const { choice } = readings.find((reading) => spelt(reading) === 'Offboard: wei2');
    expect(outcomeOf(await read(`${choice.line}to dev2`, choice))).toBe('Offboard: wei2, dev2');
    expect(outcomeOf(await read('Li Wei offboard', choice))).toMatch(/^ambiguous/);
  });

  test('is not about a longer name, which is offered beneath the exact one', async () => {
    const { readings } = await read('ssh db-01');
    expect(readings.map((each) => [spelt(each), each.doubt])).toEqual([
      ['Connect: db-01', undefined],
      ['Connect: db-010', 'guessed'],
    ]);
  });
});

test('a new action takes part by its title and its questions alone', async () => {
  // Any text will do for a title, as long as no action has it yet.
  const action = {
    id: 'new',
    title: 'navigation:guide',
    target: 'one',
    asks: [{ title: 'open', picker: { source: { resource: 'groups' } } }, { title: 'action.untilWhen' }],
    run() {},
  };
  const actions = [{ resource: 'assets', access: { permission: 'admin' }, load: async () => ({ default: [action] }) }];
  const read = await readerFor('admin', [...FEATURES, { texts: [], pages: [], actions } as any]);
  for (const line of [
    'getting started db-01 on-call 2h',
    '2h getting on-call db-01',
    'db-01使用向导on-call两小时',
    'syxd db-01 on-call 2h',
  ])
    expect(outcomeOf(await read(line))).toBe('Getting started: db-01, on-call, >05-10 08:00');
});
