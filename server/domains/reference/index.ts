import { OPERATIONS } from '@contract/endpoints';
import { defineHtmlPage, defineOperation, type Domain } from '../../engine/requests/route';
import { signedIn } from '../../engine/requests/rules';
import { describeApi } from './description';
import { renderReference } from './page';

export const referenceDomain: Domain = {
  models: [],
  routes: [
    defineOperation('apiDescription', { rule: signedIn, run: describeApi }),
    defineHtmlPage('GET', OPERATIONS.apiReference.path, {
      rule: signedIn,
      run: (context) => renderReference(describeApi(context), context),
    }),
  ],
};
