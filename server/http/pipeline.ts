import { errorText, serverMessage } from '@contract/api/errors';
import { buildUrl, CONSOLE_BASE, COOKIES, SERVER_PAGES } from '@contract/api/http';
import { DEFAULT_ORGANISATION_ID } from '@contract/identity/identity';
import { requestedOrganisationId } from '../domains/identity/organisations';
import { noteLanguage } from '../domains/mail/language';
import { authenticate } from '../domains/signIn/authenticate';
import { Context, type Request, type Services } from '../engine/requests/context';
import { forbidden, notSignedIn, Refusal, refusal } from '../engine/requests/errors';
import { DeferredReply } from '../engine/requests/deferredReply';
import { redirect, Reply, type Route } from '../engine/requests/route';
import { withFollowUps } from '../engine/work/followUps';
import { renderPage } from '../pages/layout';
import { refuseForgery } from './forgery';

/** Authenticates, resolves the organisation and applies the rule. What it returns is scoped to that organisation. */
export function admit(route: Route, services: Services, request: Request): Context {
  const anonymous = new Context(services, request).unscoped();
  const { rule } = route;
  if (rule.acceptsToken?.(anonymous)) return anonymous.within(DEFAULT_ORGANISATION_ID);
  const caller = rule.kind === 'public' ? undefined : authenticate(anonymous);
  if (!caller && rule.kind !== 'public') throw notSignedIn(anonymous.t);
  const named = request.query.oid || request.headers['x-jms-org'] || request.cookies[COOKIES.organisation];
  const organisationId = requestedOrganisationId(anonymous, named);
  // Routes about the caller take a stale id, so that the console can load far enough to repair it.
  if (!organisationId && rule.kind === 'organisation')
    throw refusal(404, 'organisation_not_found', anonymous.t('error.unknownOrganisation'));
  const context = anonymous.as(caller).within(organisationId ?? DEFAULT_ORGANISATION_ID);
  refuseForgery(route, context);
  if (!rule.allows(context)) throw forbidden(context.t('error.forbidden'));
  noteLanguage(context);
  return context;
}

export function answerRefusal({ status, body }: Refusal, context: Context, asPage: boolean): Reply {
  if (!asPage) return new Reply(status, body);
  if (status === 401) return redirect(buildUrl(SERVER_PAGES.login, { next: context.request.url }));
  const link = { href: `${CONSOLE_BASE}/`, text: context.t('page.backToConsole') };
  return renderPage(context, {
    title: context.t('page.refusedTitle'),
    error: serverMessage(body) ?? errorText(body),
    link,
    status,
  });
}

/** Every request takes this one way, and its writes and their log entries share one transaction. */
export async function handle(route: Route, services: Services, request: Request): Promise<Reply> {
  try {
    const prepared = await route.prepare?.(admit(route, services, request));
    const result = await withFollowUps(request, async () => {
      // Admitted again: while the slow part ran, the caller may have lost the right.
      const outcome = services.database.transaction(() => route.run(admit(route, services, request), prepared));
      return outcome instanceof DeferredReply ? outcome.finish() : outcome;
    });
    return result instanceof Reply ? result : new Reply(200, result);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return answerRefusal(error, new Context(services, request), route.isPage ?? false);
  }
}
