// Measures each figure beside its baseline, and writes the table in docs/performance.md.
// With the names of some parts as arguments, it measures only those and writes nothing.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { confinedCommand, uncachedBytes } from './confining.mjs';
import { jobs } from './jobs.mjs';
import { looping } from './looping.mjs';
import { busyNight, night, waitingNight } from './night.mjs';
import { page } from './page.mjs';
import { planning } from './planning.mjs';
import { queueing } from './queueing.mjs';
import { monitor, reading } from './reading.mjs';
import { sending } from './sending.mjs';
import { resetting, starting } from './starting.mjs';

const parts = {
  reading,
  jobs,
  starting,
  resetting,
  sending,
  looping,
  confinedCommand,
  uncachedBytes,
  queueing,
  planning,
  waitingNight,
  busyNight,
  night,
  page,
  monitor,
};
const chosen = process.argv.slice(2);
const lines = ['| Work | Measured | Baseline | Result | Target | Holds |', '|---|---|---|---|---|---|'];
for (const name of chosen.length > 0 ? chosen : Object.keys(parts)) {
  for (const { work, measured, baseline, result, target, holds } of await parts[name]()) {
    lines.push(`| ${[work, measured, baseline, result, target, holds ? 'yes' : '**no**'].join(' | ')} |`);
    console.log(lines.at(-1));
  }
}

if (chosen.length === 0) {
  const tmux = execFileSync('tmux', ['-V'], { encoding: 'utf8' }).trim();
  const machine = `Measured on ${cpus().length} cores (${cpus()[0].model}), ${process.platform}, Node ${process.versions.node}, ${tmux}.`;
  const document = new URL('../../docs/performance.md', import.meta.url);
  const table = `<!-- bench -->\n${machine}\n\n${lines.join('\n')}\n<!-- /bench -->`;
  writeFileSync(
    document,
    readFileSync(document, 'utf8').replace(/<!-- bench -->.*<!-- \/bench -->/s, () => table),
  );
}
