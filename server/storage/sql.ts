// No JSON can hold a symbol, so no request can pass for a statement.
const MARK = Symbol.for('gatehouse.sql');

/** A statement, or a part of one. Its values stay apart from its text, so a user's text never becomes SQL. */
export class Sql {
  readonly [MARK] = true;

  constructor(
    readonly text: string,
    readonly parameters: readonly unknown[] = [],
  ) {}
}

export const isSql = (value: unknown): value is Sql => typeof value === 'object' && value !== null && MARK in value;

function assemble(texts: readonly string[], values: readonly unknown[]): Sql {
  const parameters: unknown[] = [];
  let text = texts[0] ?? '';
  for (let index = 0; index < values.length; index += 1) {
    const value = values[index];
    if (isSql(value)) {
      text += value.text;
      for (const parameter of value.parameters) parameters.push(parameter);
    } else {
      text += '?';
      parameters.push(value);
    }
    text += texts[index + 1] ?? '';
  }
  return new Sql(text, parameters);
}

/** Each value becomes a parameter, unless it is itself `Sql`. */
export function sql(texts: TemplateStringsArray, ...values: readonly unknown[]): Sql {
  return assemble(texts, values);
}

/** A table or a column, such as `assets` or `assets.id`. */
sql.ref = (path: string): Sql => new Sql(`"${path.replaceAll('"', '""').replaceAll('.', '"."')}"`);

/** Text of our own making, never a user's. */
sql.raw = (text: string): Sql => new Sql(text);

/** A constant that is written into the text, where the planner can match it to an index. */
sql.lit = (value: number): Sql => new Sql(String(value));

sql.join = (values: readonly unknown[], separator = new Sql(', ')): Sql => {
  const parts: unknown[] = [];
  for (const value of values) parts.push(separator, value);
  return assemble([], parts.slice(1));
};
