// Stands in for `@noble/hashes/scrypt.js`: the same key from Node's own code. In a worker that has run other files,
// the library's JavaScript can take longer than a test may. The built command is tested with the library.
import { scryptSync } from 'node:crypto';

export const scrypt = (password: string, salt: Uint8Array, { N, r, p, dkLen }) =>
  new Uint8Array(scryptSync(password, salt, dkLen, { N, r, p, maxmem: 256 * N * r }));
