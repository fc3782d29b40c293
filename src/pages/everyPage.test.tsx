import { watchCommands } from '@testing/paletteFaults';
import { textOn } from '@testing/user';
import { prepareWalk, startWalk, type Stop, visitWithTabs } from '@testing/walk';
import { CHINESE, isPermitted, type Role, UNWORDED, WORDED_PLACES } from '../../e2e/support/routes';

let stops: Stop[];
beforeAll(async () => {
  stops = await prepareWalk();
});

const textsOf = (selector: string) => [...document.querySelectorAll(selector)].map((each) => textOn(each).trim());

const every = () => true;

/** Each page meets each role, edition and language that has it. English in the enterprise edition is the browser's walk. */
const WALKS: [Role, edition: string, language: string, pages: string, isWanted: (stop: Stop) => boolean][] = [
  ['admin', 'enterprise', 'cn', 'every page', every],
  ['admin', 'community', 'en', 'the pages of system admins', ({ roles }) => !roles.includes('manager')],
  ['manager', 'community', 'en', 'every page', every],
  ['manager', 'enterprise', 'cn', 'the licensed pages', ({ isLicensed }) => isLicensed],
  ['auditor', 'community', 'en', 'every page', every],
  ['auditor', 'enterprise', 'cn', 'the licensed pages', ({ isLicensed }) => isLicensed],
  ['user', 'community', 'en', 'every page', every],
  ['user', 'enterprise', 'cn', 'every page', every],
];

test.each(WALKS)(
  'as %s of the %s edition in %s, %s and their tabs load, with no error, no raw wording and every action in the palette',
  async (role, edition, language, _, isWanted) => {
    const { faultsOnScreen } = watchCommands();
    const { refused: problems } = await startWalk(role, edition, language);
    const note = (...given: unknown[]) => void problems.push(`${location.pathname}: ${given.join(' ')}`);
    for (const level of ['error', 'warn'] as const) jest.spyOn(console, level).mockImplementation(note);
    const wanted = stops.filter((stop) => isPermitted(stop, role, edition) && isWanted(stop));
    expect(wanted).not.toEqual([]);
    for (const { address } of wanted)
      await visitWithTabs(address, async () => {
        for (const fault of await faultsOnScreen()) note(fault);
        if (textsOf('h1').includes('404')) note(address, 'is not found');
        for (const text of textsOf(WORDED_PLACES)) if (UNWORDED.test(text)) note(text, 'is not worded');
        if (language !== 'cn') return;
        for (const text of textsOf('dt, h2')) if (!CHINESE.test(text)) note(text, 'is not Chinese');
      });
    expect(problems).toEqual([]);
  },
  600_000,
);
