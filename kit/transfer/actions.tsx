import { ArrowDownloadRegular } from '@fluentui/react-icons/svg/arrow-download';
import { ArrowUploadRegular } from '@fluentui/react-icons/svg/arrow-upload';
import { TableEditRegular } from '@fluentui/react-icons/svg/table-edit';
import type { AnyRow, FieldPath } from '@contract/api/fieldPaths';
import type { JsonObject } from '@contract/api/json';
import { type Action, type ActionContext, notInRoot } from '../actions/action';
import type { FieldOf, FormField } from '../form/definition';
import { isInRoot } from '../registry/access';

// Nearly every list imports this file, so it holds the declarations alone.

/** Waits for a dialog's code and for its texts. */
async function withTexts<Module>({ loadTexts }: ActionContext, loading: Promise<Module>): Promise<Module> {
  return (await Promise.all([loading, loadTexts('transfer')]))[0];
}

export interface Completion {
  values: JsonObject;
  /** Shown on the row in the preview. */
  note?: string;
}

/** Adds to the values that a file gives for a new record, such as the node that is picked in the tree. */
export type Complete = (values: JsonObject, context: ActionContext) => Completion;

export function importWith(complete?: Complete): Action {
  return {
    id: 'import',
    title: 'action.import',
    icon: <ArrowUploadRegular />,
    keys: 'shift+i',
    target: 'none',
    isTool: true,
    applies: ({ viewer }) => !isInRoot(viewer),
    run: async (context) => (await withTexts(context, import('./import/ImportDialog'))).openImport(context, complete),
  };
}

export const importRows = importWith();

/** A list of accounts exports its secrets too, after an MFA check. */
export const exportRows: Action = {
  id: 'export',
  title: 'action.export',
  icon: <ArrowDownloadRegular />,
  keys: 'shift+e',
  target: 'none',
  isTool: true,
  blocked: ({ listing }) => (listing?.isUnderstood === false ? 'blocked.filters' : undefined),
  run: async (context) => (await withTexts(context, import('./export/ExportDialog'))).openExport(context),
};

export interface Emptiable {
  /** For a list that is never empty: what a record gets that would be left with nothing. */
  whenEmptied?: (context: ActionContext) => Promise<string[]>;
}

export type EditableField = FormField & Emptiable;

/** Offers some of the form's fields, declared as the form declares them. */
export function updateSelected<Item = AnyRow>(
  fields: NoInfer<readonly (FieldPath<Item> | (FieldOf<Item> & Emptiable))[]>,
): Action<Item>;
export function updateSelected(fields: readonly (string | EditableField)[]): Action {
  return {
    id: 'updateSelected',
    title: 'action.updateSelected',
    icon: <TableEditRegular />,
    keys: 'shift+u',
    target: 'many',
    applies: ({ listing }) => listing !== undefined && listing.ticked.length > 0,
    blocked: notInRoot,
    run: async (context) => (await withTexts(context, import('./edit/BulkEditDialog'))).openBulkEdit(context, fields),
  };
}
