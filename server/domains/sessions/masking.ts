// A command is stored whole, as evidence, and loses its credentials on the way out.
import { MASK } from '@contract/sessions/mask';
import { maskCredentials } from '@contract/sessions/maskCredentials';
import { foldName } from '@contract/text/names';
import type { Field } from '../../engine/fields/field';
import { containsText } from '../../engine/indexes/textIndex';
import type { Filter } from '../../engine/models/model';
import type { TableName } from '../../engine/models/tables';
import { allOf } from '../../engine/queries/conditions';
import { sql } from '../../storage/sql';

export function masked<Withheld extends boolean>(
  field: Field<string, string, Withheld>,
): Field<string, string, Withheld> {
  return { ...field, present: maskCredentials };
}

/** Looks in the text as it is shown. In the stored one, a credential could be guessed a character at a time. */
export function showsText(table: TableName, column: string): Filter {
  return (part, context) => {
    const model = context.modelOf(table);
    // The stored text picks the candidates, by its index if it has one.
    const longest = part.split(/\*+/).reduce((left, right) => (right.length > left.length ? right : left));
    const stored = containsText(model, [column], part.includes(MASK) ? longest : part, context);
    return allOf([stored, sql`instr(fold_masked(${sql.ref(`${model.table}.${column}`)}), ${foldName(part)})`]);
  };
}
