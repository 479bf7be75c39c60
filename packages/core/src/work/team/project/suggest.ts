import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { quote } from 'shlex';
import { readText } from '../../../platform/files.js';
import { maxBytes } from '../../../platform/limits.js';
import { readCi } from './ci.js';
import type { Recipe } from './folder.js';
import type { Verdict } from './judge.js';
import { judge } from './judge.js';
import type { Command } from './shell.js';
import { commandsOf, expand, wordsOf } from './shell.js';
import type { Language } from './toolchains.js';
import { findProjects, isWithin, languages } from './toolchains.js';
import { lackOfToolchain, type Versions } from './versions.js';

// Proposes a setup and a check: what the project's CI runs, and the usual commands for each language whose tests that leaves out.

export interface LeftOut {
  /** Empty for a whole job or file. */
  command: string;
  /** The file and the job, or the language. */
  source: string;
  reason: string;
}

export interface Suggestion {
  /** Each is a list of commands that must all succeed. */
  setup: string[];
  check: string[];
  leftOut: LeftOut[];
  /** The check runs some tests, and no language's are missing from it. */
  hasTests: boolean;
}

export interface Project {
  top: string;
  files: string[];
  versions: Versions;
  isInstalled(program: string): boolean;
}

type Part = Recipe & { dir: string; language: Language };
type Judged = Command & { expanded: string; verdict: Verdict };

/** mam sets `CI` itself, and the rest only change how output looks or is cached, or say where CI has its browser. */
const needlessVariable =
  /^(CI|TERM|GO111MODULE|CARGO)$|COLOR|BACKTRACE|INCREMENTAL|CACHE|VERSION|TELEMETRY|_DIR$|^(TURBO|NX|SCCACHE|RUSTC_WRAPPER|ACTIONS|RUSTUP)|^(CHROME|CHROMIUM|FIREFOX|EDGE|PUPPETEER_EXECUTABLE)_(BIN|PATH)$/;

/** A tool that CI installs by itself, and that neither this machine nor the setup has. */
function missingTool(
  { top, isInstalled }: Project,
  { text, dir }: Command,
  expanded: string,
  earlier: Command[],
  parts: Part[],
) {
  const [program = ''] = wordsOf(text);
  const isProvided = parts.some((part) => isWithin(dir, part.dir) && part.language.programs.test(program));
  const fetched = earlier.flatMap(
    (it) =>
      /^(?:(?:go|cargo|pipx|uv tool) install|npm i(?:nstall)? (?:-g|--global))(?: -\S+)* (?:\S*\/)?([\w-]+)/.exec(
        it.text,
      )?.[1] ?? [],
  );
  const used = fetched.filter((tool) => expanded.includes(tool) || expanded.includes(tool.replace('cargo-', 'cargo ')));
  const isFile =
    program.includes('/') &&
    (existsSync(join(top, dir, program)) || /^(\.\/)?(node_modules|vendor|\.venv)\//.test(program));
  return [...(isProvided || isFile ? [] : [program]), ...used].find((tool) => !isInstalled(tool));
}

function judgeAll(project: Project, commands: Command[], parts: Part[]): Judged[] {
  return commands.map((command, index) => {
    const earlier = commands.slice(0, index).filter(({ job }) => job === command.job);
    const expanded = expand(command, project.top);
    const verdict = judge(command, expanded, earlier);
    const isTaken = verdict.is !== 'left-out' && verdict.is !== 'preparation';
    const tool = isTaken && missingTool(project, command, expanded, earlier, parts);
    const why =
      (tool && `${tool} is not installed`) ||
      (isTaken && !existsSync(join(project.top, command.dir)) && `only CI has ${command.dir}`) ||
      (isTaken && lackOfToolchain(project.top, command, expanded, project.versions));
    return {
      ...command,
      expanded,
      verdict: why ? { is: 'left-out', why, isTest: verdict.is === 'test', holdsAnywhere: false } : verdict,
    };
  });
}

/** The parts whose programs a command runs. One that shows none may be for any in its folder. */
function partsOf({ dir, text, expanded }: Pick<Judged, 'dir' | 'text' | 'expanded'>, parts: Part[]): Part[] {
  const around = parts.filter(
    (part) =>
      isWithin(dir, part.dir) &&
      !parts.some(
        (it) => it !== part && it.language === part.language && isWithin(dir, it.dir) && isWithin(it.dir, part.dir),
      ),
  );
  const named = (within: string) => languages.filter(({ programs }) => programs.test(within));
  const used = named(text).length > 0 ? named(text) : named(expanded);
  const mentioned = parts.filter((part) => part.dir !== '.' && expanded.includes(relative(dir, part.dir) || '\0'));
  return [...new Set([...around, ...mentioned])].filter(({ language }) => used.length === 0 || used.includes(language));
}

const inFolder = (dir: string, commands: string[], isShared = dir === '.') =>
  isShared ? commands.join(' && ') : `(${[...(dir === '.' ? [] : [`cd ${quote(dir)}`]), ...commands].join(' && ')})`;

function lineOf(command: Judged, parts: Part[]): string[] {
  const variables = Object.entries(command.env).filter(
    ([name]) => command.text.includes(name) || !needlessVariable.test(name),
  );
  const assignments = variables.map(([name, value]) => `${name}=${quote(value)}`).join(' ');
  // Without `-e`, tox wants every Python that the project supports.
  const text =
    /\btox( run)?$/.test(command.text) && !/TOX_?ENV/.test(assignments) ? `${command.text} -e py` : command.text;
  const isExported = assignments !== '' && text.includes('$');
  const own = isExported ? [`export ${assignments}`, text] : [`${assignments} ${text}`.trim()];
  const preludes = partsOf(command, parts).filter(({ prelude }) => prelude);
  const atTop = preludes.flatMap(({ dir, prelude = '' }) => (dir === '.' ? prelude : []));
  const inner = preludes.find(({ dir }) => dir !== '.' && isWithin(command.dir, dir));
  if (!inner) return [...atTop, inFolder(command.dir, own, command.dir === '.' && !isExported)];
  const below = relative(inner.dir, command.dir);
  return [inFolder(inner.dir, [inner.prelude as string, ...(below ? [`cd ${quote(below)}`] : []), ...own])];
}

function partsIn({ top, files, versions, isInstalled }: Project, commands: Command[]): Part[] {
  return findProjects(
    files,
    commands.map(({ dir }) => dir),
  ).map(({ dir, language }) => {
    const own = files.flatMap((file) => (isWithin(file, dir) ? file.slice(dir === '.' ? 0 : dir.length + 1) : []));
    const ciCommands = commands.flatMap((it) => (it.dir === dir && !it.obstacle ? it.text : []));
    const folder = {
      path: join(top, dir),
      files: own,
      has: (file: string) => own.includes(file),
      ciCommands,
      isNamedByCi: (program: RegExp) => commands.some((it) => it.dir === dir && program.test(it.text)),
      versions,
      isInstalled,
    };
    return { dir, language, ...language.recipe(folder) };
  });
}

/** The usual commands of a part whose tests CI has not given. */
function usualFor(project: Project, part: Part, ofCi: Judged[], parts: Part[]): Judged[] {
  const verdicts = ofCi.filter((it) => partsOf(it, parts).includes(part)).map(({ verdict }) => verdict);
  if (verdicts.some(({ is }) => is === 'test')) return [];
  const isBlocked = verdicts.some((it) => it.is === 'left-out' && it.isTest && it.holdsAnywhere);
  const hasTarget = /^test\s*:/m.test(readText(join(project.top, part.dir, 'Makefile')) ?? '');
  const job = `${part.language.name}${part.dir === '.' ? '' : ` in ${part.dir}`}`;
  const judged = (texts: string[]) =>
    judgeAll(
      project,
      texts.map((text) => ({ job, text, dir: part.dir, env: {}, services: [] })),
      parts,
    );
  // A Makefile knows the flags that the tests need. Scripts of a package.json know them better.
  const byMake = hasTarget && part.language.name !== 'JavaScript' ? judged(['make test']) : [];
  const all = byMake.some((it) => it.verdict.is === 'test' && partsOf(it, parts).includes(part))
    ? byMake
    : judged(part.usual);
  const isCovered = ({ is }: Verdict) =>
    is === 'test' ? isBlocked : is === 'lint' && verdicts.some((it) => it.is === is);
  return all.filter(({ verdict }) => !isCovered(verdict));
}

export function suggestCommands(project: Project): Suggestion {
  const commands = readCi(project.top, project.files).flatMap(commandsOf);
  const found = partsIn(project, commands);
  const onlyMake = found.length === 0 && {
    dir: '.',
    usual: [],
    language: { ...(languages[0] as Language), name: 'Makefile' },
  };
  const parts = onlyMake ? [onlyMake] : found;
  const ofCi = judgeAll(project, commands, found);
  const all = [...ofCi, ...parts.flatMap((part) => usualFor(project, part, ofCi, parts))];

  const [check, taken, leftOut] = [new Set<string>(), [] as Judged[], new Map<string, LeftOut & { key: string }>()];
  const keyOf = ({ dir, text }: Command) => `${dir} ${text.replace(' run ', ' ')}`;
  for (const command of all) {
    const { verdict, job: source, text } = command;
    if (verdict.is === 'preparation' || taken.some((it) => keyOf(it) === keyOf(command))) continue;
    const lines = verdict.is === 'left-out' ? [] : lineOf(command, parts);
    const isTooLong = Buffer.byteLength([...check, ...lines].join(' && ')) > maxBytes.word;
    const reason = verdict.is === 'left-out' ? verdict.why : isTooLong && 'the check would be too long';
    if (reason)
      leftOut.set(text ? `${reason} ${text}` : source, {
        key: keyOf(command),
        command: text.replace(/\s+/g, ' ').replace(/^(.{79}).{2,}/u, '$1…'),
        source,
        reason,
      });
    else {
      taken.push(command);
      for (const line of lines) check.add(line);
    }
  }
  const serves = (part: Part, command: Judged) => partsOf(command, parts).includes(part);
  const isTested = (part: Part) => taken.some((it) => it.verdict.is === 'test' && serves(part, it));
  const lacksTests = (part: Part) =>
    !isTested(part) && all.some((it) => it.verdict.is === 'left-out' && it.verdict.isTest && serves(part, it));
  return {
    setup: found.flatMap((part) =>
      part.setup && (part.usual.length > 0 || taken.some((it) => serves(part, it)))
        ? inFolder(part.dir, [part.setup])
        : [],
    ),
    check: [...check],
    leftOut: [...leftOut.values()].flatMap(({ key, ...rest }) => (taken.some((it) => keyOf(it) === key) ? [] : rest)),
    hasTests: taken.some(({ verdict }) => verdict.is === 'test') && !parts.some(lacksTests),
  };
}
