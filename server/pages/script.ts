export const SCRIPT_PATH = '/core/pages.js';

/**
 * The pages work without it. A form that is sent twice loses the first answer and its cookie: a code is then used up,
 * and a wrong password counts twice. The wait ends, so that a request which was stopped can be sent again.
 */
export const SCRIPT = `
let sentAt = -Infinity;
addEventListener('submit', (event) => {
  if (event.timeStamp - sentAt < 10000) event.preventDefault();
  else sentAt = event.timeStamp;
});
addEventListener('pageshow', (event) => {
  if (event.persisted) sentAt = -Infinity;
});
`;
