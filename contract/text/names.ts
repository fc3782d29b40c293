const IS_PLAIN = /^[ -~]*$/;

/**
 * One spelling for all the ways to write a name: in either case, composed or decomposed, full-width or not, with or
 * without invisible characters. Accents count, so `equipe` and `équipe` stay two names.
 */
export function foldName(name: string): string {
  if (IS_PLAIN.test(name)) return name.toLowerCase();
  return (
    name
      .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
      .normalize('NFKD')
      .toLowerCase()
      // The way through capitals turns `ß` into `ss`. It would also turn Turkish `ı` into `i`, which is another letter.
      .replace(/[^ı]+/g, (part) => part.toUpperCase().toLowerCase())
      .replaceAll('ς', 'σ')
      .normalize('NFKC')
  );
}

export const isSameName = (left: string, right: string): boolean => foldName(left) === foldName(right);

/** Whether a search for `part` finds the text. */
export const holdsText = (text: string, part: string): boolean => foldName(text).includes(foldName(part));

const IPV6_GROUPS = 8;
const MAYBE_IPV6 = /(?<![\w:.])[\da-f]{0,4}(?::[\da-f]{0,4}){2,7}(?:(?:\.\d{1,3}){3})?(?![\w:.])/g;

/** All 128 bits, in letters alone so that no part is taken for a decimal number. The colon puts it after IPv4. */
function spellOutIpv6(text: string): string {
  const asGroups = (quad: string): string => {
    const bytes = quad.split('.').map((part) => Number(part).toString(16).padStart(2, '0'));
    return `${bytes.slice(0, 2).join('')}:${bytes.slice(2).join('')}`;
  };
  const halves = text.replace(/\d+(\.\d+){3}$/, asGroups).split('::');
  const [head = [], tail = []] = halves.map((half) => (half ? half.split(':') : []));
  const omitted = IPV6_GROUPS - head.length - tail.length;
  if (halves.length === 2 ? omitted < 1 : omitted !== 0) return text;
  const digits = [...head, ...Array<string>(omitted).fill(''), ...tail].map((group) => group.padStart(4, '0')).join('');
  return `:${digits.replace(/[\da-f]/g, (digit) => 'abcdefghijklmnop'.charAt(parseInt(digit, 16)))}`;
}

/** A longer number is a larger one, so its length goes first. */
function withLength(digits: string): string {
  const number = digits.replace(/^0+/, '');
  return number.length < 9 ? `${number.length}${number}` : `9${String(number.length).padStart(5, '0')}${number}`;
}

/** Lower than any character of a name, so that `a/b` stays with `a` and comes before `a-b`. */
const PATH_SEPARATOR = '\x02';

/**
 * A text whose plain order is the order that people expect of names and addresses: numbers by value, and letters
 * without regard to case or accents. Names that fold alike have the same one. The server stores these: see `KEY_RULES`.
 */
export function sortingText(name: string): string {
  let text = foldName(name);
  if (!IS_PLAIN.test(text))
    text = text
      .normalize('NFD')
      .replace(/(?<=[a-zα-ω])\p{M}+/gu, '')
      .replace(/\p{Cc}/gu, ' ')
      .normalize('NFC');
  if (text.includes(':')) text = text.replace(MAYBE_IPV6, spellOutIpv6);
  return text.replace(/\d+/g, withLength).replaceAll('/', PATH_SEPARATOR);
}

/** Ends a sort key's first part. It is lower than any character there, so a name comes before those that extend it. */
const KEY_SEPARATOR = '\x01';

/** The name itself settles ties, such as `web-01` and `web-1`. */
export const sortKey = (name: string): string => sortingText(name) + KEY_SEPARATOR + name;

const compareTexts = (left: string, right: string): number => Number(left > right) - Number(left < right);

export const compareNames = (left: string, right: string): number => compareTexts(sortKey(left), sortKey(right));

/** In the order of `compareNames`, with each key worked out once. */
export function sortedByName<Item>(items: readonly Item[], nameOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, key: sortKey(nameOf(item)) }))
    .sort((left, right) => compareTexts(left.key, right.key))
    .map(({ item }) => item);
}
