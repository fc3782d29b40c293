import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import { parseBoolean } from '../../engine/fields/scalars';
import type { Filter } from '../../engine/models/model';
import { ALWAYS, isIn, when } from '../../engine/queries/conditions';

/** Narrows a list that spans organisations to the request's. What concerns the whole site belongs to each. */
export const inThisOrganisation =
  (column: string): Filter =>
  (given, context) =>
    when(
      parseBoolean(given, context),
      context.isRoot ? ALWAYS : isIn(column, [context.organisationId, ROOT_ORGANISATION_ID]),
    );
