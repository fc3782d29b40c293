import resources from './resources.json';

type Language = 'en' | 'cn';

interface Names {
  /** Of its list, in the menu. */
  title: string;
  /** One record, within a sentence. */
  noun: string;
  /** Titles of fields that `titles/` lacks, or words for other records. */
  fields?: Readonly<Record<string, string>>;
}

export type NamedResource = keyof typeof resources;

/** Each resource is named once, in both languages, for the menu, the forms and the server's log alike. */
const NAMES: Record<NamedResource, Record<Language, Names>> = resources;

function textsBy(
  language: Language,
  entriesOf: (resource: string, names: Names) => [key: string, text: string][],
): Record<string, string> {
  return Object.fromEntries(Object.entries(NAMES).flatMap(([resource, names]) => entriesOf(resource, names[language])));
}

export const navigationNames = (language: Language): Record<NamedResource | `${NamedResource}.noun`, string> =>
  textsBy(language, (resource, { title, noun }) => [
    [resource, title],
    [`${resource}.noun`, noun],
  ]);

/** What the operation log calls a record, unless `server/` has a name for it under `models`. */
export const modelNames = (language: Language): Record<string, string> =>
  textsBy(language, (resource, { noun }) => [[resource, noun.charAt(0).toUpperCase() + noun.slice(1)]]);

export const fieldTitles = (language: Language): Record<string, string> =>
  textsBy(language, (resource, { fields = {} }) =>
    Object.entries(fields).map(([field, title]) => [`${resource}.${field}`, title]),
  );
