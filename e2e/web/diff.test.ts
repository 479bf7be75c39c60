import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect } from 'vitest';
import { atBothWidths, openPage, openTeam, settled } from '../support/page.mjs';

// Names and contents are strings with one character for each byte.

const seed = Number(process.env.SEED ?? 1);
const utf8 = (text) => Buffer.from(text).toString('latin1');
const bytes = (raw) => Buffer.from(raw, 'latin1');

/** Commits `before`, and has a loop turn that into `after`. A file is `{ content, mode }`. */
async function change(scratch, before, after) {
  function write(folder, files) {
    mkdirSync(folder, { recursive: true });
    for (const [name, { content, mode = 0o644 }] of files) {
      const path = bytes(`${utf8(folder)}/${name}`);
      if (mode === 'link') symlinkSync(bytes(content), path);
      else writeFileSync(path, bytes(content));
      if (mode !== 'link') chmodSync(path, mode);
    }
  }
  write(`${scratch.repo}/files`, before);
  await scratch.run('sh', ['-c', 'git add files && git commit -m Before']);
  write(`${scratch.dir}/files`, after);
  scratch.write('build.sh', `rm -rf files; cp -a ${scratch.dir}/files .`);
  return (await settled(scratch, 'Script'))[0];
}

const oddText = [
  '\r',
  '\t',
  '\u200b',
  '\u2028',
  '\u202e',
  '\u2066',
  '\ufeff',
  '\u00a0',
  '\ufffd',
  '\u001b[8m',
  '\u007f',
  '\u0085',
  '\ufe0f',
  '\u{e0041}',
  'é',
  'e\u0301',
  '😀',
  'שלום',
].map(utf8);
// macOS takes no name that is not UTF-8.
const oddBytes = ['\xff', '\xc3', '\xe2\x80', '\xed\xa0\x80', '\xc0\xaf'];
const likeGit = [
  'diff --git a/x b/x',
  '@@ -1 +1 @@',
  '--- a/x',
  '++ b/x',
  '\\ No newline at end of file',
  '-- ',
  'Binary files',
];
const plain = [
  'a',
  'const x = 1;',
  '// note',
  '"',
  "'",
  '\\',
  ' ',
  '  ',
  ' and ',
  ' b/',
  ' => ',
  '<b>',
  'CR',
  '‹U+200B›',
].map(utf8);
const joined = (pieces, minLength = 0) =>
  fc.array(fc.constantFrom(...pieces), { minLength, maxLength: 4 }).map((it) => it.join(''));

const name = fc
  .tuple(
    joined(
      [...plain, ...oddText, '\n', ':', '*', ...(process.platform === 'linux' ? oddBytes : [])].map((it) =>
        it.replaceAll('/', ''),
      ),
      1,
    ),
    fc.constantFrom('', '.js', '.yml', ' '),
  )
  .map((it) => it.join(''));
const line = fc.oneof(
  { weight: 30, arbitrary: joined([...plain, ...plain, ...oddText, ...likeGit]) },
  { weight: 2, arbitrary: joined([...plain, ...oddBytes, '\0'], 1) },
  { weight: 1, arbitrary: joined([...plain, ...oddText], 1).map((it) => it.repeat(300)) },
);
const ending = fc.constantFrom('\n', '\n', '\n', '\r\n');
const edits = fc.array(fc.tuple(fc.constantFrom('both', 'both', 'both', 'both', 'old', 'new'), line, ending), {
  maxLength: 30,
  size: 'max',
});
const fate = fc.constantFrom('edited', 'edited', 'edited', 'new', 'deleted', 'renamed', 'link', 'executable', 'crlf');
const file = fc.record({ name, edits, fate, lacksNewline: fc.tuple(fc.boolean(), fc.boolean()) });

function versionsOf(files) {
  const [before, after] = [new Map(), new Map()];
  for (const [index, { name: given, edits: lines, fate: what, lacksNewline }] of files.entries()) {
    const [old, edited] = ['old', 'new'].map((side, at) =>
      lines
        .flatMap(([where, ...text]) => (where === side || where === 'both' ? text : []))
        .join('')
        .replace(lacksNewline[at] ? /\n$/ : /$/, ''),
    );
    const path = before.has(given) || after.has(given) ? `${index}${given}` : given;
    if (what !== 'new') before.set(path, { content: old });
    if (what === 'deleted') continue;
    const content = { link: 'some where', crlf: old.replaceAll('\n', '\r\n') }[what] ?? edited;
    after.set(what === 'renamed' ? `${index} ${path}` : path, {
      content,
      mode: { link: 'link', executable: 0o755 }[what],
    });
  }
  return [before, after];
}

/** Runs in the browser. It gives each text in pieces, with a sign as `{ sign }`. */
function readFiles(elements) {
  const piecesOf = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.matches('.sign')) return { sign: node.textContent };
    return node.matches('.remark') ? [] : [...node.childNodes].flatMap(piecesOf);
  };
  return elements.map((element) => ({
    names: [...element.querySelectorAll('summary .path')].map(piecesOf),
    counts: element.querySelector('.counts').textContent,
    lines: [...element.querySelectorAll('.line')].map((it) => ({
      kind: it.classList[1],
      number: Number(it.querySelector('.number').textContent),
      text: piecesOf(it.querySelector('code')),
      end: it.querySelector('.remark') ? '' : '\n',
    })),
  }));
}

function rawOf(pieces) {
  const named = { NUL: '\0', TAB: '\t', LF: '\n', CR: '\r', ESC: '\u001b' };
  const ofSign = (sign, code = Number.parseInt(sign.slice(2), 16)) =>
    named[sign] ?? (sign.startsWith('0x') ? String.fromCharCode(code) : utf8(String.fromCodePoint(code)));
  return pieces.map((it) => (it.sign ? ofSign(it.sign) : utf8(it))).join('');
}

const linesIn = (content) => content.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** What is left of a file without the lines that the page shows as `kind`, each of which it must have at that number. */
function without(content, shown, kind) {
  const lines = linesIn(content);
  for (const { number, text, end } of shown.filter((it) => it.kind === kind)) {
    expect(rawOf(text) + end, `${kind} of line ${number}`).toBe(lines[number - 1]);
    lines[number - 1] = '';
  }
  return lines.join('');
}

atBothWidths(`the page shows exactly what git holds, with the seed ${seed}`, async (screen) => {
  const scratch = await openTeam();
  const [before, after] = versionsOf(
    fc.sample(file, { seed: 2 * seed + Number(screen.colorScheme === 'light'), numRuns: 60 }),
  );
  const { id, commit } = await change(scratch, before, after);
  const git = (...args) => execFileSync('git', args, { cwd: scratch.repo, env: scratch.env, encoding: 'latin1' });
  const { page, press } = await openPage(scratch, screen, `/loops/${id}`);
  await press('Open all');
  await page.getByRole('button', { name: 'Show its bytes' }).first().click();
  await page.getByText('A binary file').first().waitFor({ state: 'detached' });
  await page.waitForFunction(() => {
    const undrawn = document.querySelector('.chunk:empty');
    undrawn?.scrollIntoView();
    return !undrawn && document.querySelector('.hljs-keyword');
  });
  await page.locator('.line .more').evaluateAll((buttons) => buttons.map((it) => it.click()));
  await page.locator('.line .more').first().waitFor({ state: 'detached' });
  const shown = await page.locator('.file').evaluateAll(readFiles);

  const stat = [
    ...git('diff', '--numstat', '-z', '-M', `${commit}^`, commit).matchAll(
      /(\S+)\t(\S+)\t(?:\0([^\0]+)\0)?([^\0]+)\0/g,
    ),
  ];
  expect(shown.map(({ names, counts }) => [names.map(rawOf), counts])).toEqual(
    stat.map(([, added, removed, ...names]) => [
      names.filter(Boolean),
      added === '-' ? 'binary' : `+${added} −${removed}`,
    ]),
  );
  const contentsAt = (revision) =>
    new Map(
      [...git('ls-tree', '-rz', revision).matchAll(/ blob (\w+)\t([^\0]+)\0/g)].map(([, blob, path]) => [
        path,
        git('cat-file', 'blob', blob),
      ]),
    );
  const [old, now] = [contentsAt(`${commit}^`), contentsAt(commit)];
  for (const { names, lines } of shown) {
    const [from, to] = [old.get(rawOf(names[0])) ?? '', now.get(rawOf(names.at(-1))) ?? ''];
    expect(without(to, lines, 'insert'), 'no other line has changed').toBe(without(from, lines, 'delete'));
    without(to, lines, 'context');
  }
  const unspelt = shown.flatMap(({ names, lines }) =>
    [...names, ...lines.map(({ text }) => text)].flat().filter((it) => !it.sign),
  );
  expect(
    unspelt
      .join('')
      .replaceAll('\u0301', '')
      .match(/[^\t -~é😀‹›\ufffd\p{Script=Hebrew}]/gu),
  ).toBeNull();
});

atBothWidths('a large change opens at its protected file, and can be searched whole', async (screen) => {
  const scratch = await openTeam();
  const numbered = (count, word) =>
    Array.from({ length: count }, (_, index) => `const ${word}${index} = 1;\n`).join('');
  const after = new Map([
    ...Array.from({ length: 27 }, (_, index) => [`file${index}.js`, { content: numbered(100, `of${index}x`) }]),
    ['bundle.js', { content: `${'x'.repeat(70_000)}needle${'x'.repeat(30_000)}\n` }],
    ['package-lock.json', { content: `${numbered(3000, 'locked')}NEEDLE\n` }],
    ['guarded.yml', { content: '# harmless\rrun: echo x\0\n' }],
  ]);
  await change(scratch, new Map([['old', { content: 'x' }]]), after);
  const { page, see, button, inspect } = await openPage(scratch, screen);
  await button('Let it land').waitFor();
  const [files, height] = [page.locator('.file'), () => page.evaluate('document.documentElement.scrollHeight')];
  expect(await files.first().locator('summary').innerText()).toMatch(/guarded\.yml protected/);
  expect(await page.locator('.line code').allInnerTexts()).toEqual(['# harmlessCRrun: echo xNUL']);
  expect(await height()).toBeLessThan(3000);
  await inspect();

  await page.getByLabel('Search the change').fill('needle');
  await see('2 lines in 2 files');
  await page.locator('.found').nth(1).waitFor();
  expect(await page.locator('.found').allInnerTexts()).toEqual(['needle', 'NEEDLE']);
  expect(await height()).toBeLessThan(2000);

  await page.getByLabel('Search the change').fill('');
  if (screen.viewport.width < 960) await page.getByText('Go to a file').click();
  await page.getByRole('button', { name: 'files/file9.js' }).click();
  await page.locator('.hljs-keyword').first().waitFor();
  const top = async () => (await page.getByText('of9x0').boundingBox()).y;
  await expect.poll(top).toBeLessThan(200);
  await inspect();

  // The narrowest phone, and then with text of twice the size.
  await page.setViewportSize({ width: 320, height: 568 });
  await inspect();
  await (await page.context().newCDPSession(page)).send('Page.setFontSizes', {
    fontSizes: { standard: 32, fixed: 26 },
  });
  await inspect();
});

atBothWidths.inSoak('a protected file that is too large to show cannot be approved from the page', async (screen) => {
  const scratch = await openTeam({ loop: { allow: ['*.sql'] } });
  const after = new Map([
    ['guarded.sql', { content: `${'insert a row; '.repeat(70)}\n`.repeat(18_000) }],
    ['small.js', { content: 'const shown = 1;\n' }],
  ]);
  const { id, tree } = await change(scratch, new Map([['old', { content: 'x' }]]), after);
  const { page, see, press, button, inspect } = await openPage(scratch, screen);
  await see('It is too large for the page');
  await see('16.8 MiB', page.locator('.file.protected'));
  await press('Open all');
  await see('const shown = 1;');
  await inspect();
  expect(await button('Let it land').count()).toBe(0);

  const command = await page.locator('code', { hasText: 'mam loop continue' }).textContent();
  expect(command).toBe(`mam loop continue ${id} --tree ${tree}`);
  expect((await scratch.mam(...command.split(' ').slice(1), '--wait')).outcome).toBe('merged');
});
