import { setImmediate as nextTurn } from 'node:timers/promises';
import { errorText, serverMessage } from '@contract/api/errors';
import type { Context } from '../../../engine/requests/context';
import { forbidden, Refusal } from '../../../engine/requests/errors';
import { settingsOf } from '../../settings/values';
import { type Account, requireAccounts, targetOf } from '../targets';
import type { PickerScreen, Target } from '../visit';
import { ChoiceList, type Entry } from './choiceList';
import { drawPage, ENTER_SCREEN, LEAVE_SCREEN, type Page, pageSize } from './drawing';
import { entryOf, loadHosts } from './hosts';
import { Keyboard } from './keyboard';

const ESCAPE = '\x1b';
const LEAVING = ['\x03', '\x04'];

const EDITS: Partial<Record<string, (query: string) => string>> = {
  '\x7f': (query) => query.replace(/.$/u, ''),
  '\b': (query) => query.replace(/.$/u, ''),
  '\x15': () => '',
  '\x17': (query) => query.replace(/\S*\s*$/, ''),
  [ESCAPE]: () => '',
};

/** Terminals send some keys in several ways. */
function stepOf(key: string, page: number): number | undefined {
  const steps: [string[], number][] = [
    [['\x1b[A', '\x1bOA', '\x10', '\x1b[Z'], -1],
    [['\x1b[B', '\x1bOB', '\x0e', '\t'], 1],
    [['\x1b[5~'], -page],
    [['\x1b[6~'], page],
    [['\x1b[H', '\x1bOH', '\x1b[1~'], -Infinity],
    [['\x1b[F', '\x1bOF', '\x1b[4~'], Infinity],
  ];
  return steps.find(([keys]) => keys.includes(key))?.[1];
}

class Picker {
  private readonly keyboard: Keyboard;
  private readonly idle = new AbortController();
  private readonly idleTimer: NodeJS.Timeout;
  private readonly over: AbortSignal;
  private readonly pageSetting: string;
  private draw = (): void => undefined;

  constructor(
    private readonly context: Context,
    private readonly screen: PickerScreen,
    closed: AbortSignal,
  ) {
    const settings = context.transaction(settingsOf);
    this.keyboard = new Keyboard(screen.stream);
    this.pageSetting = settings.TERMINAL_ASSET_LIST_PAGE_SIZE;
    this.idleTimer = setTimeout(
      () => this.idle.abort(),
      Math.min(settings.SECURITY_MAX_IDLE_TIME * 60_000, 2 ** 31 - 1),
    );
    this.over = AbortSignal.any([closed, this.idle.signal]);
  }

  async run(hosts: readonly Entry[]): Promise<Account | undefined> {
    const { stream } = this.screen;
    const redraw = (): void => this.draw();
    const stopListening = this.screen.onResize(redraw);
    stream.on('drain', redraw).write(ENTER_SCREEN);
    try {
      return await this.chooseHost(new ChoiceList(hosts));
    } finally {
      clearTimeout(this.idleTimer);
      stopListening();
      stream.off('drain', redraw);
      if (stream.writable) stream.write(LEAVE_SCREEN);
      this.keyboard.release();
    }
  }

  private async chooseHost(list: ChoiceList): Promise<Account | undefined> {
    const { t, caller } = this.context;
    let notice: string | undefined;
    for (;;) {
      const title = t('picker.hosts', { user: caller.username });
      const headings = [t('picker.host'), t('picker.address'), t('picker.organisation'), t('picker.comment')];
      const host = await this.choose(list, { title, headings, footer: t('picker.hostKeys') }, notice);
      notice = undefined;
      if (host === 'left') return undefined;
      if (host === 'back') continue;
      try {
        const account = await this.chooseAccount(host);
        if (account !== 'back') return account === 'left' ? undefined : account;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        notice = serverMessage(error.body) ?? errorText(error.body);
      }
    }
  }

  private async chooseAccount(host: Entry): Promise<Account | 'back' | 'left'> {
    const { t } = this.context;
    const accounts = this.context.transaction((now) => requireAccounts(now, host.id));
    if (accounts.length === 1) return accounts[0] ?? 'back';
    const entries = accounts.map(({ username, systemUser: { id, name } }) =>
      entryOf(id, [username || t('picker.anyName'), name]),
    );
    const chosen = await this.choose(new ChoiceList(entries), {
      title: t('picker.accounts', { host: host.cells[0] ?? '' }),
      headings: [t('picker.account'), t('picker.systemUser')],
      footer: t('picker.accountKeys'),
    });
    return typeof chosen === 'string' ? chosen : (accounts[entries.indexOf(chosen)] ?? 'back');
  }

  /** A notice stands in place of the footer until the next key. */
  private async choose(
    list: ChoiceList,
    { title, headings, footer }: Pick<Page, 'title' | 'headings' | 'footer'>,
    notice?: string,
  ): Promise<Entry | 'back' | 'left'> {
    const { screen, keyboard } = this;
    const { t } = this.context;
    const fitting = (): number => pageSize(screen.size(), this.pageSetting);
    this.draw = () => {
      if (!screen.stream.writable || screen.stream.writableNeedDrain) return;
      const position = `${Math.min(list.cursor + 1, list.matches.length)}/${list.matches.length}`;
      const texts = { prompt: t('picker.search'), nothing: t('picker.noMatch'), footer: notice ?? footer };
      screen.stream.write(
        drawPage({ ...texts, title: `${title}  ${position}`, headings }, list, screen.size(), fitting()),
      );
    };
    for (;;) {
      // A long paste must not hold the thread.
      await nextTurn();
      if (!keyboard.hasMore) this.draw();
      const key = await keyboard.next(this.over);
      if (key === undefined || LEAVING.includes(key) || this.over.aborted) return 'left';
      this.idleTimer.refresh();
      notice = undefined;
      if (key === ESCAPE && list.query === '') return 'back';
      const chosen = /^[\r\n]/.test(key) ? list.matches[list.cursor] : undefined;
      if (chosen) return chosen;
      const step = stepOf(key, fitting());
      const edit = EDITS[key];
      if (step !== undefined) list.move(step);
      else if (edit) list.search(edit(list.query));
      else if (!/\p{Cc}/u.test(key)) list.search(list.query + key);
    }
  }
}

/** Undefined when the user leaves it, or leaves it alone for as long as a session may be idle. */
export async function pickTarget(
  context: Context,
  screen: PickerScreen,
  closed: AbortSignal,
): Promise<Target | undefined> {
  const hosts = await loadHosts(context, closed);
  if (closed.aborted) return undefined;
  if (hosts.length === 0) throw forbidden(context.t('picker.noHosts'));
  const account = await new Picker(context, screen, closed).run(hosts);
  return account && targetOf(account);
}
