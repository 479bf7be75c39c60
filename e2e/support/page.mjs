// A team whose tasks say by their titles how they go, and its page in a real browser.
import axe from 'axe-core';
import { expect, onTestFinished, test } from 'vitest';
import { hasChromium, launchBrowser, serve, widths } from './browser.mjs';
import { open, parrot } from './scratch.js';
import { directNight } from './scripted-night.mjs';

export const html = '<img src=x onerror=alert(1)><script>alert(2)</script>';

/** `Ask…` asks until it has `WORD-answer`, `Find…` answers, `Broken…` fails the check, `Guarded…` changes a protected file, and `Script…` runs `build.sh`. */
export async function openTeam({ agents = [parrot], loop = {}, workers = undefined, ...options } = {}) {
  const scratch = await open(agents, options);
  const check = 'test ! -e broken || { echo not ok WORD-failing; seq -f "ok %g" 40; exit 1; }; echo WORD-log';
  const team = {
    builder: 'parrot',
    reviewers: [],
    check,
    merge: true,
    sandbox: false,
    rounds: 1,
    protect: ['guarded*'],
  };
  scratch.write('repo/mam.yaml', { workers, loop: { ...team, ...loop } });
  await scratch.mam('up');
  const isOpenQuestion = ({ title, text }) => title.startsWith('Ask') && !text.includes('WORD-answer');
  directNight(scratch, {
    build(job) {
      if (job.title.startsWith('Script')) return `sh ${scratch.dir}/build.sh`;
      const file = /^(Broken|Guarded\w*)/.exec(job.title)?.[0].toLowerCase() ?? job.id;
      return !isOpenQuestion(job) && !job.title.startsWith('Find') && `echo '${html} ${job.round}' > ${file}`;
    },
    end(job) {
      if (job.isReview) return 'END-pass SAY{{WORD-findings}}';
      if (job.title.startsWith('Find')) return `END-answer SAY{{WORD-found in round ${job.round}}}`;
      if (!isOpenQuestion(job)) return 'END-done SAY{{WORD-report}}';
      return `END-question SAY{{${job.text.includes('WORD-vague') ? 'And which size' : `Which ${html}`}?}}`;
    },
  });
  return scratch;
}

/** Starts a loop for each title, and gives them once each has landed or needs a person. */
export const settled = (scratch, ...titles) =>
  titles
    .reduce(async (ids, title) => [...(await ids), (await scratch.mam('loop', 'start', title)).id], [])
    .then((ids) => Promise.all(ids.map(async (id) => (await scratch.attempt(['loop', 'wait', id])).json)));

/** Runs a test on a phone in dark colours, and in a soak also on a desk in light ones. `inSoak` leaves both to the soak. */
export const atBothWidths = (name, run) => declare(name, run, []);
atBothWidths.inSoak = (name, run) => declare(name, run, ['soak']);

function declare(name, run, tags) {
  test.runIf(hasChromium())(`on a phone, ${name}`, { tags }, () =>
    run({ viewport: widths.phone, colorScheme: 'dark' }),
  );
  test.runIf(hasChromium())(`on a desk, ${name}`, { tags: 'soak' }, () =>
    run({ viewport: widths.desk, colorScheme: 'light' }),
  );
}

/** Opens the page. The test fails if a script of someone's text runs, or the page throws or asks another host. */
export async function openPage(scratch, screen, path = '/') {
  const server = await serve(scratch);
  const browser = await launchBrowser(scratch);
  const page = await browser.newPage(screen);
  page.setDefaultTimeout(90_000);
  const faults = [];
  onTestFinished(async () => {
    await browser.close();
    expect(faults).toEqual([]);
  });
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (it) => it.url().startsWith(server.origin) || faults.push(it.url()));
  page.on('console', (it) => /Content Security|Trusted/.test(it.text()) && faults.push(it.text()));
  page.on('dialog', (it) => (it.type() === 'confirm' || faults.push('a script has run')) && it.accept());
  await page.goto(`${server.origin}${path}#${server.secret}`);
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  return {
    ...{ page, server, button },
    see: (words, within = page) => within.getByText(words).first().waitFor(),
    press: (name, within = page) => button(name, within).click(),
    goTo: (name) => page.getByRole('link', { name }).first().click(),
    card: (name) => page.getByRole('article', { name }),
    notices: page.getByRole('complementary', { name: 'Notices' }),
    async dismissAll() {
      while ((await button('Dismiss').count()) > 0) await button('Dismiss').first().click();
    },
    /** Requires that the view is accessible, fits the screen, and has made no element from anyone's text. */
    async inspect() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate('axe.run()');
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(serious.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary])).toEqual([]);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(page.viewportSize().width);
      expect(await page.locator('main img, main script').count()).toBe(0);
    },
  };
}
