import { parrot } from '../../examples/mam-adapter-parrot/subject.js';
import { hasChromium, launchBrowser, serve, widths } from '../support/browser.mjs';
import { directNight } from '../support/scripted-night.mjs';
import { openRegistry } from '../support/sqlite.mjs';
import { inTurns, ratioRow, timed, withScratch } from './measure.mjs';

const start = (scratch, task) =>
  scratch.attempt([
    'loop',
    'start',
    task,
    '--builder',
    'parrot',
    '--no-review',
    '--no-sandbox',
    '--check',
    'true',
    '--merge',
    '--wait',
  ]);

/** Of each ten loops nine are merged and one asks a question. Beyond the first two, they are copies with their attempts. */
async function serveLoops(scratch, count) {
  directNight(scratch, {
    build: ({ title }) =>
      title !== 'Ask' && `seq -f 'const line%g = "some words that fill a line of code";' ${title} > file${title}.js`,
    end: ({ title }) => (title === 'Ask' ? 'END-question' : undefined),
  });
  const [merged, asking] = [(await start(scratch, '2000')).json.id, (await start(scratch, 'Ask')).json.id];
  const database = openRegistry(scratch);
  function copy(table, key, from, to) {
    const columns = database
      .pragma(`table_info(${table})`)
      .filter(({ name, pk }) => !pk && ![key, 'job'].includes(name));
    const names = columns.map(({ name }) => `"${name}"`);
    database
      .prepare(`INSERT INTO ${table} (${key}, ${names}) SELECT ?, ${names} FROM ${table} WHERE ${key} = ?`)
      .run(to, from);
  }
  database.transaction(() => {
    for (let index = 2; index < count; index++) {
      const [from, to] = [index % 10 === 1 ? asking : merged, `l-${`${index}`.padStart(8, '0')}`];
      copy('loops', 'id', from, to);
      for (const table of ['attempts', 'evidence']) copy(table, 'loop', from, to);
    }
  })();
  database.close();
  return { ...(await serve(scratch)), merged };
}

/** Scrolls to the end, 600 pixels in each frame, and gives the time of the slowest frame in twenty. */
async function scrollThrough() {
  const frames = [];
  for (let last = performance.now(); scrollY + innerHeight < document.documentElement.scrollHeight - 1; ) {
    scrollBy(0, 600);
    await new Promise(requestAnimationFrame);
    frames.push(performance.now() - last);
    last = performance.now();
  }
  return frames.sort((a, b) => b - a)[Math.floor(frames.length / 20)];
}

async function measure(small, large, browser) {
  const [few, many] = [await serveLoops(small, 10), await serveLoops(large, 1000)];
  async function opened({ origin, secret }, path, selector, work = () => undefined) {
    const tab = await browser.newPage({ viewport: widths.desk });
    const ms = await timed(async () => {
      await tab.goto(`${origin}${path}#${secret}`);
      await tab.waitForFunction((it) => document.querySelector(it), selector);
    });
    const result = (await work(tab)) ?? ms;
    await tab.close();
    return result;
  }
  const views = await inTurns(11, {
    few: () => opened(few, '/', 'article'),
    many: () => opened(many, '/', 'article'),
    shortNight: () => opened(few, '/night', '.timeline'),
    longNight: () => opened(many, '/night', '.timeline'),
  });
  const { id } = (await start(small, '20000')).json;
  const scroll = (loop, lines) => () =>
    opened(few, `/loops/${loop}`, '.chunk', async (tab) => {
      const ms = await tab.evaluate(scrollThrough);
      await tab.getByText(`line${lines} =`).waitFor();
      return ms;
    });
  const { short, long } = await inTurns(3, { short: scroll(few.merged, 2000), long: scroll(id, 20_000) });
  return [
    ratioRow("The page's first view, 1,000 loops", views.many, ['10 loops', views.few], 2),
    ratioRow('Its view of the night', views.longNight, ['10 loops', views.shortNight], 2),
    ratioRow('A slow frame, scrolling through a diff of 20,000 lines', long, ['2,000 lines', short], 2),
  ];
}

export const page = async () =>
  hasChromium()
    ? withScratch([parrot], (small) =>
        withScratch([parrot], async (large) => {
          const browser = await launchBrowser(small);
          return measure(small, large, browser).finally(() => browser.close());
        }),
      )
    : [];
