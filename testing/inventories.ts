import { readHosts } from '@spreadsheets/inventories';
import { EVERYDAY_TITLES } from '@spreadsheets/hosts/titles';

const knownTitles = ['hostname', 'ip', 'port', 'protocol', 'platform', 'comment', ...EVERYDAY_TITLES];

export const tableOf = (file: string | Uint8Array, name?: string) =>
  readHosts(Uint8Array.from(Buffer.from(file as string)), { knownTitles }, name);

/** Each row's cells by their titles, under its hostname, with its jump host in place of that one's name. */
export async function hostsOf(file: string | Uint8Array, name?: string): Promise<Record<string, any>> {
  const { titles, rows, inventory } = await tableOf(file, name);
  const routes = new Map(inventory?.routes);
  return Object.fromEntries(
    rows.map(({ cells }) => {
      const filled = titles.map((title, column) => [title, cells[column]]).filter(([, cell]) => cell);
      const { hostname, domain, ...others } = Object.fromEntries(filled);
      return [hostname, { ...others, ...(domain && { route: routes.get(domain) }) }];
    }),
  );
}

// The real programs read these three too, so nothing in them runs a command or names a file.

export const SSH_CONFIG = `# Hosts, by host, user, port
Host bastion
  HostName 192.0.2.1
  User ops
  Port 2200
  ProxyJump none

Host web-01 www
  HostName 192.0.2.11 # the first wins
  HostName 192.0.2.99
  ProxyJump bastion

host=db-01
  HOSTNAME = "DB-01.Example.test"
  user='data base'
  ProxyJump ssh://jane@bastion:2201

Host app1 app2 app10
  HostName %h.example.test

Host app? !app2
  Port 2022

Host old
  ProxyCommand ssh -q -W %h:%p bastion
  ProxyJump 192.0.2.77

Host older
  ProxyCommand ssh -l nat -p 2202 192.0.2.2 nc %h %p

Host deep
  HostName 2001:db8::5
  ProxyJump bastion,kim@[2001:db8::1]:2203

Host Mixed
Host mixed
  Port 1

Match host *.example.test !originalhost app1,db-*
  User matched

Match user matched
  Port 2023

Host * !Mixed
  User fallback
  Port 22
  ServerAliveInterval 30

Host web-01
  User late
`;

export const ANSIBLE_INI = `; Hosts above any group
lone.example.test:2222
2001:db8::7
[2001:db8::8]:2200
both

[web]
web[08:10].example.test  # three of them
edge-[a:e:2] ansible_host=192.0.2.3 ansible_user="two words"
both ansible_port=2022

[db]
db[1:2]-[1:5:4]:2201
legacy ansible_ssh_host=192.0.2.4 ansible_ssh_port=2202 ansible_ssh_user='old'
both

[db:vars]
ansible_user = "dba"
ansible_port=2300

[web:vars]
ansible_user=www

[first]
chosen

[second]
chosen

[first:vars]
ansible_group_priority=5
ansible_user=first

[second:vars]
ansible_user=second

[prod:children]
web
db

[eu:children]
web

[prod:vars]
ansible_user=parent
ansible_port=2400

[ungrouped:vars]
ansible_user=nobody

[all:vars]
ansible_user=everybody
ansible_port=2500 # a comment
`;

export const ANSIBLE_YAML = `---
all:
  vars:
    ansible_user: everybody
    ansible_port: 2500
  hosts:
    lone.example.test:2222:
    "2001:db8::7":
    "[2001:db8::8]:2200":
    both:
  children:
    ungrouped:
      vars: { ansible_user: nobody }
    prod:
      vars: &parent
        ansible_user: parent
        ansible_port: 2400
      children:
        web: &web
          hosts:
            web[08:10].example.test: # three of them
            edge-[a:e:2]:
              ansible_host: 192.0.2.3
              ansible_user: two words
            both: { ansible_port: 2022 }
          vars:
            <<: *parent
            ansible_user: www
        db:
          hosts:
            db[1:2]-[1:5:4]:2201: ~
            legacy:
              ansible_ssh_host: 192.0.2.4
              ansible_ssh_port: "2202"
              ansible_ssh_user: old
            both:
          vars:
            ansible_user: dba
            ansible_port: 2300
eu:
  children:
    web: *web
first:
  hosts: chosen
  vars:
    ansible_group_priority: 5
    ansible_user: first
second:
  hosts:
    chosen:
  vars:
    ansible_user: second
`;
