export const STYLESHEET_PATH = '/core/pages.css';

/** The console's colours, for the pages that are shown before it loads. */
export const STYLESHEET = `
:root { color-scheme: light dark; }
[data-theme='light'] { color-scheme: light; }
[data-theme='dark'] { color-scheme: dark; }
* { box-sizing: border-box; }
body {
  --brand: light-dark(#0b6a72, #4fc0c6);
  --line: light-dark(#d1d1d1, #525252);
  --quiet: light-dark(#616161, #adadad);
  margin: 0; min-height: 100vh; padding: 24px; display: grid; place-content: center; gap: 20px;
  grid-template-columns: minmax(0, 380px);
  background: light-dark(#f5f5f5, #141414); color: light-dark(#242424, #fff);
  font: 14px/1.45 Inter, 'Segoe UI', system-ui, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif;
}
header { display: flex; gap: 10px; align-items: center; justify-content: center; font-size: 20px; font-weight: 600; }
main {
  padding: 28px; display: grid; gap: 16px; border-radius: 10px;
  background: light-dark(#fff, #292929); box-shadow: 0 0 2px #0002, 0 4px 16px #0002;
}
h1 { margin: 0; font-size: 20px; font-weight: 600; }
p { margin: 0; color: var(--quiet); overflow-wrap: anywhere; }
form, label { display: grid; gap: 16px; }
label { gap: 4px; }
input, button { height: 38px; padding: 0 10px; border-radius: 4px; font: inherit; }
input { width: 100%; border: 1px solid var(--line); background: none; color: inherit; }
button { margin-top: 4px; border: 0; background: #0b6a72; color: #fff; font-weight: 600; cursor: pointer; }
button:hover { background: #095a61; }
:focus-visible { outline: 2px solid var(--brand); outline-offset: 1px; }
a { color: var(--brand); }
a.button {
  padding: 8px 10px; border: 1px solid var(--line); border-radius: 4px;
  color: inherit; font-weight: 600; text-align: center; text-decoration: none;
}
a.button:hover { border-color: var(--brand); }
header img { object-fit: contain; }
aside { display: none; }
@media (min-width: 960px) {
  body:has(aside) { grid-template-columns: 492px 380px; grid-template-rows: 1fr auto 1fr; column-gap: 32px; align-items: center; }
  aside { display: block; grid-row: 1 / 4; text-align: center; }
  aside img { max-width: 100%; max-height: 472px; border-radius: 10px; }
  aside ~ header { align-self: end; }
  aside ~ footer { align-self: start; }
}
code { font-size: 13px; user-select: all; }
[role='alert'] {
  padding: 10px 12px; border-radius: 4px;
  background: light-dark(#fdf3f4, #3b0509); color: light-dark(#b10e1c, #eeacb2);
}
figure { margin: 0 auto; width: 200px; line-height: 0; }
body:has(article) { grid-template-columns: minmax(0, 1100px); grid-template-rows: none; }
body:has(article) aside { display: none; }
article { min-width: 0; }
article p, article table { margin: 0 0 12px; }
article h2 { margin: 28px 0 8px; font-size: 16px; }
article nav { display: flex; flex-wrap: wrap; gap: 4px 16px; margin-top: 20px; }
article table { width: 100%; table-layout: fixed; border-collapse: collapse; overflow-wrap: anywhere; }
article caption { padding: 8px 0 4px; text-align: left; font-weight: 600; }
article th, article td { padding: 4px 12px 4px 0; border-top: 1px solid var(--line); text-align: left; vertical-align: top; }
article th, article th + td, article samp { font: 13px/1.55 ui-monospace, Menlo, Consolas, monospace; }
article th, article th + td { width: 24%; }
article details table { width: calc(100% - 16px); margin-left: 16px; }
article summary { padding: 4px 0; cursor: pointer; overflow-wrap: anywhere; }
article summary b { display: inline-block; width: 68px; color: var(--brand); font-size: 12px; }
article summary span { margin-left: 8px; color: var(--quiet); }
footer { display: flex; gap: 16px; justify-content: center; }
footer [aria-current] { color: var(--quiet); text-decoration: none; }
`;
