import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { type Artifact, pathArtifacts, readJsonLines, type SessionContext } from '@multi-agent-mux/core/adapter';
import { type Entry, filesOf, headerOf } from './store.js';

/** The temporary files in which pi has kept the whole of a tool's long output. */
async function* outputFiles({ env }: SessionContext, path: string): AsyncGenerator<string> {
  const temporary = resolve(env.TMPDIR || env.TMP || env.TEMP || '/tmp');
  const began = (await headerOf(path))?.timestamp ?? '';
  for await (const { timestamp = '', message } of readJsonLines<Entry>(path)) {
    const output = message?.fullOutputPath ?? message?.details?.fullOutputPath;
    // The older entries of a fork name the files of its source.
    if (typeof output !== 'string' || timestamp < began) continue;
    if (dirname(output) === temporary && /^pi-[a-z]+-[0-9a-f]{16}\.\w+$/.test(basename(output))) yield output;
  }
}

export async function purgeArtifacts(context: SessionContext, ids: readonly string[]): Promise<Artifact[]> {
  const paths: string[] = [];
  for (const id of ids) {
    for await (const path of filesOf(context, id)) {
      for await (const output of outputFiles(context, path)) paths.push(output);
      if (!context.root) paths.push(path);
    }
  }
  const debugLog = join(context.realHome, 'pi-debug.log');
  const residuals: Artifact[] = existsSync(debugLog)
    ? [{ kind: 'residual', path: debugLog, reason: 'it holds the last conversation in which /debug was typed' }]
    : [];
  return [...pathArtifacts(paths), ...residuals];
}
