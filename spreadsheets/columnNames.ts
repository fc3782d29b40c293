export function foldTitle(title: string): string {
  return title
    .slice(0, 200)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Cf}*_-]/gu, '');
}

/** What a column of passwords or keys is taken for, also in a list that has no such field. */
export const SECRET_COLUMN = 'password';

/** A column such as `env`, whose cells are the values of labels of that name, is mapped to `labels:env`. */
export const pairColumn = (field: string, title: string): string =>
  `${field}:${title.replace(/[\p{Cf}*:：]/gu, '').trim()}`;

export function parsePairColumn(mapped: string | undefined): { field: string; name: string } | undefined {
  const [field = '', name] = mapped?.split(':') ?? [];
  return name ? { field, name } : undefined;
}

/** The field that a mapped column fills. */
export const fieldOfColumn = (mapped: string): string => mapped.replace(/_display$|:.*/s, '');
