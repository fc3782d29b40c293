import { Database } from './database';
import { sql } from './sql';

const database = new Database(':memory:');
afterAll(() => database.close());

test('values keep their order through nested parts, and stay values', () => {
  const hostile = "'); drop table users; --?";
  const middle = sql.join([sql`${2} as b`, sql`${hostile} as c`]);
  expect(database.all(sql`select ${1} as a, ${middle}, ${null} as d`)).toEqual([{ a: 1, b: 2, c: hostile, d: null }]);
});

test('a name stays a name, whatever it holds', () => {
  const name = 'a" from x; --';
  const query = sql`select ${sql.ref(`t.${name}`)} from (select 7 as ${sql.ref(name)}) as t`;
  expect(database.all(query)).toEqual([{ [name]: 7 }]);
});

test('JSON in the shape of a statement is not taken for one', () => {
  const forged = JSON.parse(JSON.stringify(sql`1 or 1`));
  expect(sql`select ${forged}`.text).toBe('select ?');
});
