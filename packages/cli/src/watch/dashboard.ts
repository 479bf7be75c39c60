import type { KeyId } from '@earendil-works/pi-tui';
import { matchesKey } from '@earendil-works/pi-tui';
import type { Place } from '../places.js';
import { oneLine } from '../print/table.js';
import { Cache } from './cache.js';
import { FrontDesk } from './desk.js';
import { Display } from './display.js';
import type { Feed } from './feed.js';
import { help } from './help.js';
import { continueAll, jobsView, loopsIn, runAgain, startLoop } from './jobs-view.js';
import { footerLine, headerLine, listLines, previewLines, remarkLines } from './layout.js';
import type { Desk, Row, View } from './rows.js';
import { Scroller } from './scroller.js';
import { createSession } from './session-actions.js';
import { sessionsView } from './sessions-view.js';
import { styled, wrapped } from './style.js';

const views = { sessions: sessionsView, jobs: jobsView };

/** What the user has chosen in one view. */
interface Choice {
  key?: string;
  /** Where the selection goes if its row has gone. */
  index: number;
  page: number;
  filter: string;
}

/** What is selected, what each key does, and how the parts share the screen. */
export class Dashboard {
  readonly display = new Display(
    (columns, rows) => this.#draw(columns, rows),
    (data) => this.#onInput(data),
  );
  readonly desk = new FrontDesk(this.display);
  feeds: Feed[] = [];
  readonly #cache = new Cache(() => this.display.requestRender());
  readonly #choices: Record<keyof typeof views, Choice> = {
    sessions: { index: 0, page: 0, filter: '' },
    jobs: { index: 0, page: 0, filter: '' },
  };
  readonly #quit: () => void;
  #chosenView: keyof typeof views | undefined;
  #scroller = new Scroller();

  constructor(quit: () => void) {
    this.#quit = quit;
  }

  /** Until the user chooses, a workspace that has loops and no session of its own shows those loops. */
  get #view(): keyof typeof views {
    if (this.#chosenView) return this.#chosenView;
    const hasOwn = this.feeds.some(({ sessions }) => sessions?.some(({ loop }) => !loop));
    return !hasOwn && this.feeds.some((feed) => loopsIn(this.#cache, feed).length > 0) ? 'jobs' : 'sessions';
  }

  get #choice(): Choice {
    return this.#choices[this.#view];
  }

  #look(): { view: View; rows: Row[]; row: Row | undefined } {
    const choice = this.#choice;
    const view = views[this.#view](this.#cache, this.feeds);
    const words = choice.filter.toLowerCase().split(/\s+/);
    const rows = view.rows.filter((row) => words.every((word) => row.words.toLowerCase().includes(word)));
    const found = rows.findIndex(({ key }) => key === choice.key);
    choice.index = found >= 0 ? found : Math.max(0, Math.min(choice.index, rows.length - 1));
    const row = rows[choice.index];
    if (row) choice.key = row.key;
    return { view, rows, row };
  }

  #draw(width: number, height: number): string[] {
    const { view, rows, row } = this.#look();
    const { desk, feeds } = this;
    const { index, page, filter } = this.#choice;
    const header = headerLine(feeds, this.#view, width);
    const hints = [
      ...(row?.actions ?? [])
        .flatMap(({ key, label }) => (label ? `${key === 'enter' ? 'Enter' : key} ${label}` : []))
        .toSpliced(3, 0, ...(row ? ['←→ preview'] : [])),
      this.#view === 'jobs' ? 'n new loop' : 'c create',
      `Tab ${this.#view === 'jobs' ? 'sessions' : 'jobs'}`,
      '/ filter',
    ];
    const footer = desk.prompt
      ? styled('dim', ` ${desk.prompt.footer()}`)
      : footerLine(filter ? [`Esc ends the filter "${oneLine(filter)}"`, ...hints] : hints, width);
    if (desk.prompt?.isWhole) {
      // Its footer depends on what has been drawn.
      const lines = desk.prompt.draw(width, height - 2);
      return [header, ...lines, styled('dim', ` ${desk.prompt.footer()}`)];
    }

    const bottom = [...(desk.prompt?.draw(width, height) ?? desk.noticeLines(width)), footer];
    const remarks = remarkLines(
      feeds,
      this.#view === 'sessions' ? feeds.flatMap((feed) => loopsIn(this.#cache, feed)) : [],
    );
    const isLoaded = feeds.some(({ sessions, trouble }) => sessions && !trouble);
    const nothing = !isLoaded
      ? []
      : ['', ...wrapped(filter ? 'Nothing matches.' : view.empty, width - 4).map((line) => `  ${line}`)];
    const top = [
      header,
      ...(row ? listLines(view, rows, index, width, Math.max(1, Math.floor((height - 6) / 2.5))) : nothing),
      ...remarks,
    ];
    const room = Math.max(0, height - top.length - bottom.length);
    const pages = Object.keys(row?.pages ?? {});
    const preview = row ? previewLines(row, pages.at(page % pages.length) ?? '', this.#scroller, width, room) : [];
    this.#cache.sweep();
    return [...[...top, ...preview, ...Array(room).fill('')].slice(0, Math.max(0, height - bottom.length)), ...bottom];
  }

  #onInput(data: string): void {
    this.display.requestRender();
    if (this.desk.prompt) {
      this.desk.onInput(data);
      return;
    }
    const { rows, row } = this.#look();
    const choice = this.#choice;
    const is = (...keys: KeyId[]) => keys.some((key) => matchesKey(data, key));
    const change = (changes: Partial<Choice>) => {
      Object.assign(choice, changes);
      this.#scroller = new Scroller();
    };
    const inPlace = (act: (desk: Desk, place: Place) => Promise<unknown>) =>
      this.desk.perform((desk) => act(desk, (row?.feed ?? (this.feeds[0] as Feed)).place));
    const action = row?.actions.find(({ key }) => is(key as KeyId));
    const step = is('up', 'k') ? -1 : is('down', 'j') ? 1 : 0;
    const turn = is('left') ? -1 : is('right', 'p') ? 1 : 0;
    // A row counts as seen once the user does anything while it is selected. Until then it keeps its place in the inbox.
    if (action || step || turn || this.#scroller.onInput(data)) row?.onSeen?.();

    if (action) this.desk.perform(action.run);
    else if (step) change({ key: rows[choice.index + step]?.key ?? choice.key });
    else if (turn) change({ page: choice.page + turn });
    else if (is('q', 'ctrl+c')) this.#quit();
    else if (is('escape')) change({ filter: '' });
    else if (is('ctrl+l')) this.display.requestRender(true);
    else if (is('?', 'shift+/')) this.desk.perform((desk) => desk.read('Keys', help, { q: 'close' }));
    else if (is('/')) this.desk.perform(() => this.#askForFilter(choice));
    else if (is('c')) inPlace(createSession);
    else if (is('n')) inPlace(startLoop);
    else if (is('shift+a')) inPlace(continueAll);
    else if (is('shift+r')) inPlace(runAgain);
    else if (is('tab', 'shift+tab')) {
      change({});
      this.#chosenView = this.#view === 'jobs' ? 'sessions' : 'jobs';
    }
  }

  async #askForFilter(choice: Choice): Promise<void> {
    const narrow = (filter: string) => void Object.assign(choice, { filter });
    narrow('');
    narrow(await this.desk.ask('Filter', { onChange: narrow }).catch(() => ''));
  }
}
