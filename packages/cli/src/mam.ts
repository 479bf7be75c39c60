#!/usr/bin/env node
import manifest from '../package.json' with { type: 'json' };
import { ownPath } from './own-path.js';
import { printJson, printLabelled, printText, printWarning } from './print/output.js';
import { printList } from './print/sessions.js';

/** A plain `mam list` is run so often that it does without the parser and the other commands. */
async function list(json: boolean): Promise<void> {
  try {
    // Asked for as a file, because a package's `exports` would make Node load its resolver for ES modules.
    const file = require.resolve('./@multi-agent-mux/core/dist/quick-list.cjs', { paths: module.paths });
    const { quickList }: typeof import('@multi-agent-mux/core/quick-list') = require(file);
    const { root, sessions, queue } = await quickList({ executable: ownPath(), onWarning: printWarning });
    if (json) printJson(sessions);
    else printList(sessions, root, { queue });
  } catch (error) {
    (await import('./program.js')).fail(error, json);
  }
}

async function run(args: string[]): Promise<void> {
  const words = args.filter((arg) => arg !== '--json');
  if (args.length === 1 && args[0] === '--version') printText(manifest.version);
  else if (words.length === 1 && words[0] === 'list') await list(words.length < args.length);
  else await (await import('./program.js')).main(args, manifest.version);
  // An adapter that hangs would keep the process alive. Output that a slow reader has yet to take is waited for.
  setTimeout(() => process.stdout.write('', () => process.exit()), 1000).unref();
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early.
  if (error.code === 'EPIPE') return;
  printLabelled(
    'error:',
    'red',
    `Could not write the output: ${error.message}.\nThe command itself has run. Check where its output goes.`,
  );
  process.exitCode = 1;
});
void run(process.argv.slice(2));
