// Serves the console from memory and reloads the browser on change. The server runs behind it and restarts on change.
import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';

const API_PORT = '8081';
const WEBPACK = ['node_modules/webpack-cli/bin/cli.js'];
const SERVER_BUILD = [...WEBPACK, '--mode', 'development', '--config-name', 'server'];

// What is in dist is about to stop being the production build.
rmSync('dist/.stamp', { force: true });
mkdirSync('dist/console/bundles', { recursive: true });
if (spawnSync(process.execPath, SERVER_BUILD, { stdio: 'inherit' }).status !== 0) process.exit(1);

const flags = process.argv.length > 2 ? process.argv.slice(2) : ['--demo'];
const children = [
  [...SERVER_BUILD, '--watch'],
  ['--watch', '--watch-preserve-output', 'dist/server/main.js', ...flags, '--port', API_PORT],
  [...WEBPACK, 'serve', '--mode', 'development', '--config-name', 'console', '--env', `apiPort=${API_PORT}`],
].map((args) => spawn(process.execPath, args, { stdio: 'inherit' }));

console.log(`Open http://127.0.0.1:8080/ui/ to see changes as you save. Port ${API_PORT} is the server behind it.`);

/** @returns {void} */
function stopAll() {
  for (const child of children) child.kill();
}

for (const child of children) child.on('exit', stopAll);
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, stopAll);
