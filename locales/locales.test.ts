import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MODELS } from '@server/domains';
import resources from './resources.json';
import { serverTexts } from './server';

const files = (language: string) =>
  (readdirSync(join(__dirname, language), { recursive: true }) as string[])
    .filter((name) => name.endsWith('.json'))
    .sort();
const flatten = (texts: object, prefix = '') =>
  Object.entries(texts).flatMap(([key, text]) =>
    typeof text === 'string' ? [[prefix + key, text]] : flatten(text, `${key}/`),
  );
const read = (language: string, file: string): Record<string, string> =>
  Object.fromEntries(flatten(JSON.parse(readFileSync(join(__dirname, language, file), 'utf8'))));
const placeholders = (text: string) => [...text.matchAll(/\{\{(\w+)\}\}/g)].map(([, name]) => name).sort();

test('both languages have the same files', () => expect(files('cn')).toEqual(files('en')));

test.each(files('en'))('%s has the same keys and placeholders in both languages', (file) => {
  const shape = (language: string) =>
    Object.fromEntries(
      Object.entries(read(language, file)).map(([key, text]) => [key, text === '' ? 'empty' : placeholders(text)]),
    );
  expect(shape('cn')).toEqual(shape('en'));
  expect(Object.values(shape('en'))).not.toContain('empty');
});

test('each resource has the same names in both languages, and no other file has them', () => {
  const taken = files('en').flatMap((file) =>
    /^(navigation|titles)/.test(file) ? Object.keys(read('en', file)).map((key) => `${file.split('/')[0]}:${key}`) : [],
  );
  for (const [name, { en, cn }] of Object.entries<any>(resources)) {
    const keysOf = (names: object) => flatten(names).flatMap(([key, text]) => (text ? [key] : []));
    expect(keysOf(cn)).toEqual(flatten(en).map(([key]) => key));
    expect(keysOf(en)).toEqual(keysOf(cn));
    const own = [
      `navigation:${name}`,
      `navigation:${name}.noun`,
      ...Object.keys(en.fields ?? {}).map((field) => `titles:${name}.${field}`),
    ];
    expect(own.filter((key) => taken.includes(key))).toEqual([]);
  }
});

test.each(['server', 'navigation', 'titles'])('no key stands in two files of %s/', (folder) => {
  const keys = files('en')
    .filter((file) => file.startsWith(folder))
    .flatMap((file) => Object.keys(read('en', file)));
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

test("fields' titles stand in titles/ alone, where the console reads them too", () => {
  const keys = files('en').flatMap((file) => (file.startsWith('server') ? Object.keys(read('en', file)) : []));
  expect(keys.filter((key) => key.startsWith('fields/'))).toEqual([]);
});

test('every field that the API shows has a label, and every logged model a name', () => {
  const { fields, models } = serverTexts.en;
  const served = [...MODELS.values()].filter(({ rules }) => rules);
  const names = served.flatMap((model) =>
    [
      ...Object.keys(model.derived ?? {}),
      ...Object.keys(model.fields).filter((name) => !model.fields[name].options.hidden),
    ].map((name) => `${model.tableName}.${name}`),
  );
  const keysFor = (name: string) => [name, name.replace(/_display$/, '')].flatMap((key) => [key, key.split('.')[1]]);
  expect(names.filter((name) => !keysFor(name).some((key) => key in fields))).toEqual([]);
  expect(
    [...MODELS.values()]
      .filter(({ describe, tableName }) => describe && !(tableName in models))
      .map(({ name }) => name),
  ).toEqual([]);
});
