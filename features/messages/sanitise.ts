import DOMPurify from 'dompurify';

const ALLOWED_TAGS = 'a b br code dd div dl dt em h3 h4 hr i li ol p pre span strong table tbody td th thead tr ul';

/** The one way in which HTML from a server reaches the page. Nothing that is left can run, load, submit or restyle. */
export function sanitise(markup: string): DocumentFragment {
  const fragment =
    DOMPurify.sanitize(markup, {
      ALLOWED_TAGS: ALLOWED_TAGS.split(' '),
      ALLOWED_ATTR: ['href'],
      ALLOW_DATA_ATTR: false,
      ALLOW_ARIA_ATTR: false,
      ALLOWED_URI_REGEXP: /^(https?:\/\/|\/(?![/\\]))/i,
      RETURN_DOM_FRAGMENT: true,
    }) ?? document.createDocumentFragment();
  for (const link of fragment.querySelectorAll('a')) {
    link.target = '_blank';
    link.rel = 'noopener noreferrer';
  }
  return fragment;
}
