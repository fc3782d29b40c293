// Stands in for `@node-rs/argon2`: the same hashes, at the least cost. The built command pays the full one.
const argon2 = require('@node-rs/argon2/index.js');

const LEAST = { memoryCost: 8, timeCost: 1 };
let cost = LEAST;

/** Hashes as the product asks, for the duration of `work`. */
export async function atFullCost(work: () => Promise<unknown>) {
  cost = undefined;
  try {
    await work();
  } finally {
    cost = LEAST;
  }
}

export const hashSync = (password: string, options: object) => argon2.hashSync(password, { ...options, ...cost });
export const hash = (password: string, options: object) => argon2.hash(password, { ...options, ...cost });
export const { hashRawSync, verify, verifySync } = argon2;
