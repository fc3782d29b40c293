import { isIpAddress } from '@contract/access/addresses';
import { foldTitle, pairColumn, SECRET_COLUMN } from '../columnNames';
import type { Table } from '../reading/table';

const SAMPLE_ROWS = 20;

const list = (titles: string): string[] => titles.split(', ').map(foldTitle);

/** These head a machine's name in one sheet and its address in the next. */
const NAME_OR_ADDRESS = list('host, hosts, server, servers, machine, fqdn, dns name, 主机, 服务器, 机器');

const FIELDS: Readonly<Record<string, readonly string[]>> = {
  hostname: [
    ...list('name, server name, machine name, computer name, computer, instance name, vm name, device name, device'),
    ...list('asset, asset name, alias, inventory_hostname, 名称, 主机名称, 服务器名, 服务器名称, 机器名, 计算机名'),
    ...list('资产, 资产名, 资产名称, 实例名, 实例名称, 设备名, 设备名称, 别名'),
    ...NAME_OR_ADDRESS,
  ],
  ip: [
    ...list('address, addr, ip addr, ipv4, ipv4 address, ipv6, host ip, host address, server ip, ansible_host'),
    ...list('private ip, private ip address, internal ip, management ip, mgmt ip, 地址, 主机地址, 主机IP'),
    ...list('服务器地址, 服务器IP, 内网IP, 内网地址, 私网IP, 私有IP, 管理IP, 管理地址, 域名'),
    ...NAME_OR_ADDRESS,
  ],
  public_ip: list('public ip address, external ip, 外网IP, 公网地址, 外网地址'),
  port: list('ssh port, port number, ansible_port, 端口号, SSH端口, 远程端口, 连接端口'),
  os: list('operating system, system, os name, os type, distro, distribution, 系统, 系统类型, 操作系统类型, 发行版'),
  nodes: list('group, groups, host group, folder, path, 分组, 组, 主机组, 资产组, 所属分组, 目录'),
  labels: list('label, tag, tags, 标签'),
  comment: list('note, remark, remarks, desc, purpose, 说明, 用途'),
};

const LOGINS = list(
  'user, username, login, login name, account, ssh user, ansible_user, 用户, 用户名, 账号, 帐号, 账户, 登录名, 登录用户, 登录账号',
);

/** Each becomes a label of that name. An asset holds no login, and a name alone does not say whose secret fits it. */
const LABELS = [
  ...list('env, environment, stage, team, project, role, region, datacenter, dc, location, site, owner, department'),
  ...list('环境, 团队, 项目, 角色, 区域, 地域, 机房, 数据中心, 位置, 负责人, 部门, 业务'),
  ...LOGINS,
];

const SECRET = /passw|passphrase|^(ssh|ansible(ssh)?)?(pass|pwd|key)$|secret|token|privatekey|密码|口令|私钥|密钥/;

export const EVERYDAY_TITLES = [...Object.values(FIELDS).flat(), ...LABELS];

export const isLoginTitle = (title: string): boolean => LOGINS.includes(foldTitle(title));

/** Gives a meaning to the columns that no field's own title has claimed. */
export function matchEverydayTitles(
  { titles, rows }: Table,
  given: readonly (string | undefined)[],
): (string | undefined)[] {
  const matched = [...given];
  const folded = titles.map(foldTitle);
  const isEither = (column: number): boolean => NAME_OR_ADDRESS.includes(folded[column] ?? '');
  const open = [...titles.keys()].filter((column) => !matched[column]);
  for (const column of open.toSorted((left, right) => Number(isEither(left)) - Number(isEither(right)))) {
    const title = folded[column] ?? '';
    const isFree = (name: string): boolean => !matched.includes(name) && !matched.includes(`${name}_display`);
    const label = pairColumn('labels', titles[column] ?? '');
    if (SECRET.test(title)) matched[column] = SECRET_COLUMN;
    else if (LABELS.includes(title) && isFree(label)) matched[column] = label;
    else matched[column] = Object.keys(FIELDS).find((name) => FIELDS[name]?.includes(title) && isFree(name));
  }
  // As in an ssh config, `hostname` beside `host` may be the address.
  const named = matched.indexOf('hostname');
  const addressed = matched.indexOf('ip');
  const holdsAddresses = (column: number): boolean =>
    rows.slice(0, SAMPLE_ROWS).some(({ cells }) => isIpAddress(cells[column]?.trim() ?? ''));
  if (isEither(addressed) && holdsAddresses(named) && !holdsAddresses(addressed))
    return matched.with(named, 'ip').with(addressed, 'hostname');
  return matched;
}
