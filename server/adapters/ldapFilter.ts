import type { Filter } from 'ldapts';

/** Makes any text stand for itself inside a filter (RFC 4515). */
export const escapeFilterValue = (text: string): string =>
  text.replace(/[\\*()\0]/g, (character) => `\\${character.charCodeAt(0).toString(16).padStart(2, '0')}`);

const bytesOf = (value: string): Buffer => Buffer.from(value, 'latin1');

const decoded = (value: string): string => bytesOf(value).toString('utf8');

/**
 * An escape stands for a byte, but the library reads it as a character. So it is given one character for every byte
 * of the filter, and the values are put together afterwards.
 */
export async function parseFilter(text: string): Promise<Filter> {
  const { AndFilter, EqualityFilter, FilterParser, NotFilter, OrFilter, SubstringFilter } = await import('ldapts');
  const mend = (filter: Filter): void => {
    if (filter instanceof AndFilter || filter instanceof OrFilter) filter.filters.forEach(mend);
    else if (filter instanceof NotFilter) mend(filter.filter);
    else if (filter instanceof SubstringFilter) {
      filter.initial = decoded(filter.initial);
      filter.any = filter.any.map(decoded);
      filter.final = decoded(filter.final);
    } else if ('value' in filter && typeof filter.value === 'string' && filter.value !== '') {
      // Equality also compares what is no text, such as an objectGUID.
      filter.value = filter instanceof EqualityFilter ? bytesOf(filter.value) : decoded(filter.value);
    }
  };
  // So that an error quotes the filter as it was typed.
  FilterParser.parseString(text);
  const filter = FilterParser.parseString(Buffer.from(text).toString('latin1'));
  mend(filter);
  return filter;
}
