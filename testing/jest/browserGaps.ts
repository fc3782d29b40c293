import { setMaxListeners } from 'node:events';
import '@testing-library/jest-dom';
import { configure, getConfig } from '@testing-library/react';

// jsdom lays nothing out. These stand in for the little of that which Fluent, cmdk and the tree rely on.
window.ResizeObserver = class {
  observe() {}
  unobserve() {}
  disconnect() {}
};
window.matchMedia = (media) =>
  ({
    media,
    matches: false,
    addEventListener() {},
    removeEventListener() {},
    addListener() {},
    removeListener() {},
  }) as any;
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

// It would still match its own few hundred. An element has its inline style here, and its tag's `display`.
const displays = new Map<string, string>();
const computeStyle = window.getComputedStyle;

function displayOf(element: HTMLElement) {
  if (element.hasAttribute('hidden') || (element as HTMLInputElement).type === 'hidden') return 'none';
  const tag = element.localName;
  if (!displays.has(tag)) displays.set(tag, computeStyle(document.createElement(tag)).display);
  return displays.get(tag);
}

const visibilityOf = (element: HTMLElement | null) =>
  element
    ? (element.hasAttribute('style') && element.style.visibility) || visibilityOf(element.parentElement)
    : 'visible';

window.getComputedStyle = (element: HTMLElement) => {
  const read = (name: string) => {
    if (name === 'visibility') return visibilityOf(element);
    return element.style[name] || (name === 'display' ? displayOf(element) : element.style[name]);
  };
  const getPropertyValue = (name: string) => read(name) ?? element.style.getPropertyValue(name);
  return new Proxy({} as CSSStyleDeclaration, {
    get: (_, name: string) => (name === 'getPropertyValue' ? getPropertyValue : read(name)),
  });
};

// jsdom keeps the origin that it started with for sockets, and the server refuses a foreign one.
Object.assign(window, { _origin: location.origin });

// Its blobs can be read only in the old way.
Blob.prototype.arrayBuffer = function () {
  const reader = new FileReader();
  reader.readAsArrayBuffer(this);
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result as ArrayBuffer)));
};
Blob.prototype.text = async function () {
  return new TextDecoder().decode(new Uint8Array(await this.arrayBuffer()));
};

// Node's fetch needs Node's AbortSignal, which jsdom's listeners do not take.
for (const target of [EventTarget.prototype, window]) {
  const { addEventListener } = target;
  target.addEventListener = function (type, listener, options) {
    const { signal, ...rest } =
      typeof options === 'object' && options ? options : { signal: undefined, capture: options };
    if (signal?.aborted) return;
    addEventListener.call(this ?? window, type, listener, rest);
    if (!signal) return;
    // Node warns of an eleventh listener, where a browser has no limit.
    setMaxListeners(0, signal);
    signal.addEventListener('abort', () => this.removeEventListener(type, listener, rest));
  };
}

configure({
  asyncUtilTimeout: 15_000,
  // A query that is waited for fails many times, and would print the page's markup each time. Its text says more.
  getElementError(message, container) {
    const isRetried = (getConfig() as any)._disableExpensiveErrorDiagnostics;
    return new Error(
      isRetried ? message : `${message}\n\nAt ${location.href}: ${container.textContent.slice(0, 3000)}`,
    );
  },
});

Blob.prototype.text ??= function () {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsText(this);
  });
};
