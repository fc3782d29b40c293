import { sanitise } from './sanitise';

const clean = (markup: string) => {
  const holder = document.createElement('div');
  holder.append(sanitise(markup));
  return holder.innerHTML.replaceAll(' target="_blank" rel="noopener noreferrer"', '');
};

test.each([
  ['<img src=x onerror=alert(1)>hello', 'hello'],
  ['<p style="position:fixed" onclick="alert(1)" class="x">hello</p><script>alert(1)</script>', '<p>hello</p>'],
  ['<form action="/x"><input name="password">hello</form>', 'hello'],
  ['<a href="javascript:alert(1)">hello</a>', '<a>hello</a>'],
  ['<a href="//example.test">hello</a>', '<a>hello</a>'],
  ['<b>By:</b> me<br><a href="/ui/#/tickets/1">open</a>', '<b>By:</b> me<br><a href="/ui/#/tickets/1">open</a>'],
])('%s becomes %s', (markup, expected) => expect(clean(markup)).toBe(expected));
