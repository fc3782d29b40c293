import { describeError } from '../text/describeError';
import { placeErrors, resolveGroups, startingValues, validateField, valuesToSend } from './fields';

const t = (key: string) => key;

const described = {
  name: { type: 'string', required: true, max_length: 3 },
  priority: { type: 'integer', min_value: 1, max_value: 100, default: 50 },
  password: { type: 'string', write_only: true, required: true },
  shell: { type: 'string', required: true, default: '/bin/sh' },
  attrs: { type: 'nested object', children: { host: { type: 'string' }, info: { type: 'field', read_only: true } } },
} as any;

const hidden = () => false;
const fields = resolveGroups(
  {
    groups: [
      { fields: ['name', 'priority', 'password', { field: 'shell', when: hidden }, 'attrs', 'notOnThisServer'] },
    ],
  },
  described,
)[0].fields;
const state = (values, record?) => ({ values, record }) as any;
const errors = (values, record?) =>
  Object.fromEntries(
    fields.map((field) => [field.field, validateField(field, state(values, record), t)]).filter(([, error]) => error),
  );

test('a nested object opens into its writable children, and a field that the server lacks is left out', () => {
  expect(fields.map(({ field }) => field)).toEqual(['name', 'priority', 'password', 'shell', 'attrs.host']);
});

test('validation follows the metadata, and skips hidden fields and stored secrets', () => {
  expect(errors({ name: '  ', priority: 101 })).toEqual({
    name: 'form.required',
    priority: 'form.atMost',
    password: 'form.required',
  });
  expect(errors({ name: 'long', priority: '1x' }, {})).toEqual({ name: 'form.tooLong', priority: 'form.integer' });
});

test('a new record sends what is set, hidden fields too, and a stored one sends what changed', () => {
  const initial = startingValues(fields, state({}), undefined);
  expect(valuesToSend(fields, state({ ...initial, name: 'a', 'attrs.host': '' }), initial)).toEqual({
    name: 'a',
    priority: 50,
    shell: '/bin/sh',
  });
  const record = { name: 'a', priority: 7, attrs: { host: 'h' } };
  const stored = startingValues(fields, state({}, record), record);
  expect(valuesToSend(fields, state({ ...stored, password: '', 'attrs.host': '' }, record), stored)).toEqual({
    'attrs.host': '',
  });
});

test("the server's errors land under their fields, and none is lost", () => {
  const body = {
    name: ['a', 'b'],
    rules: { ip_group: { 0: ['c'] }, other: ['d'] },
    shell: ['e'],
    non_field_errors: ['f'],
  };
  expect(placeErrors(body, ['name', 'rules.ip_group'], (path) => (path === 'shell' ? 'Shell' : undefined))).toEqual({
    errors: { name: 'a; b', 'rules.ip_group': 'c' },
    others: ['d', 'Shell: e', 'f'],
  });
});

test.each([
  [{ status: 400, body: { error: 'e', msg: 'm', detail: 'd' } }, 'e'],
  [{ status: 403, body: { msg: 'm', detail: 'd' } }, 'm'],
  [{ status: 400, body: [{ name: ['taken'] }] }, 'taken'],
  [{ status: 400 }, 'error.badRequest'],
  [{ status: 403 }, 'error.forbidden'],
  [{ status: 409, body: {} }, 'error.conflict'],
  [{ status: 500 }, 'error.server'],
  [{ status: 502 }, 'error.gateway'],
  [{ status: 'network' }, 'error.network'],
])('%j reads as %s', (error, text) => expect(describeError(error, t)).toBe(text));
