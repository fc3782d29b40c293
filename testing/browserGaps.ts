import '@testing-library/jest-dom';
import { configure } from '@testing-library/react';

// jsdom lays nothing out. These stand in for the little of that which Fluent, cmdk and the tree rely on.
window.ResizeObserver = class {
  observe() {}
  unobserve() {}
  disconnect() {}
};
window.matchMedia = (media) => ({ media, matches: false, addEventListener() {}, removeEventListener() {} }) as any;
Element.prototype.scrollIntoView = () => {};
Element.prototype.scrollTo = () => {};
Object.defineProperty(HTMLElement.prototype, 'offsetParent', {
  get() {
    return this.parentElement;
  },
});
document.body.getBoundingClientRect = () =>
  ({ x: 0, y: 0, top: 0, left: 0, right: 1440, bottom: 900, width: 1440, height: 900 }) as DOMRect;

// jsdom would match thousands of Fluent's and the grid's rules against every element that a query looks at.
CSSStyleSheet.prototype.insertRule = () => 0;
Object.defineProperty(HTMLStyleElement.prototype, 'textContent', { get: () => '', set() {} });

// Node's fetch needs Node's AbortSignal, which jsdom's listeners do not take.
for (const target of [EventTarget.prototype, window]) {
  const { addEventListener } = target;
  target.addEventListener = function (type, listener, options) {
    const { signal, ...rest } =
      typeof options === 'object' && options ? options : { signal: undefined, capture: options };
    if (signal?.aborted) return;
    addEventListener.call(this ?? window, type, listener, rest);
    signal?.addEventListener('abort', () => this.removeEventListener(type, listener, rest));
  };
}

configure({ asyncUtilTimeout: 15_000 });
