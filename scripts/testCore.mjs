// Runs the browser tests that need no capability against a core: npm run test:core -- URL [PLAYWRIGHT ARGUMENTS]
import { spawnSync } from 'node:child_process';
import ipaddr from 'ipaddr.js';

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  console.error(message);
  process.exit(2);
}

/**
 * @param {URL} url
 * @returns {boolean}
 */
function isLoopback({ hostname }) {
  const address = hostname.replace(/^\[|\]$/g, '');
  return address === 'localhost' || (ipaddr.isValid(address) && ipaddr.process(address).range() === 'loopback');
}

const [address = '', ...rest] = process.argv.slice(2);
if (!URL.canParse(address) || !/^https?:/.test(address))
  refuse('Usage: GATEHOUSE_CORE_PASSWORD=… npm run test:core -- http://127.0.0.1:PORT');
const url = new URL(address);
if (!isLoopback(url))
  refuse(`${url.host} is not on loopback. The tests write to the core, so give them one of their own.`);
if (!process.env.GATEHOUSE_CORE_PASSWORD) refuse("Set GATEHOUSE_CORE_PASSWORD to the password of the core's admin.");

// Users and the admin's tickets are shared by all organisations, so the tests take turns.
const selection = ['--workers', '1'];
const { status } = spawnSync(
  process.execPath,
  ['node_modules/@playwright/test/cli.js', 'test', ...selection, ...rest],
  { stdio: 'inherit', env: { ...process.env, GATEHOUSE_CORE_URL: url.origin } },
);
process.exitCode = status ?? 1;
