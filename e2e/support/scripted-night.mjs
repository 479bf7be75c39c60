// A model that plays builder and reviewer for a list of tasks, and the user service as its manager would start it.
import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { split } from 'shlex';

/** The loop's job that a request is for, if it is for one. `isNew` is false once the model has answered it. */
function jobIn({ userTexts, newest, tools }) {
  const text = userTexts.findLast((it) => /Job j-\w+:/.test(it)) ?? '';
  const [, id, kind, round = 1, title] =
    /Job (j-\w+):\n(Plan|Build|Round|Review)(?:,? (?:round )?(\d+))?: (.*)/.exec(text) ?? [];
  if (!id || tools.length === 0) return undefined;
  return {
    id,
    text,
    title,
    round: Number(round),
    isPlan: kind === 'Plan',
    isReview: kind === 'Review',
    isNew: /Job j-|cut short/.test(newest),
  };
}

/**
 * `build` gives the command that a builder runs, and `end` the words with which an agent ends a job, such as
 * `END-fail SAY{{Too short}}`. By default a builder is done, and a reviewer passes.
 */
export function directNight(scratch, { build, end = () => undefined }) {
  scratch.model.direct = async (request) => {
    const job = jobIn(request);
    if (!job) return undefined;
    const command = job.isNew && !job.isReview && !job.isPlan && (await build(job));
    return command ? `RUN{{${command}}}` : `${job.id} ${(await end(job)) ?? `END-${job.isReview ? 'pass' : 'done'}`}`;
  };
}

/** The words with which a planner ends its job. */
export const planned = (text) => `END-done SAY{{\`\`\`markdown\n${text}\`\`\`}}`;

/** Installs the service with a `systemctl` that only notes its arguments. Gives the unit's path. */
export async function installService(scratch) {
  writeFileSync(
    join(scratch.dir, 'bin/systemctl'),
    `#!/bin/sh\necho "$@" >> ${scratch.dir}/systemctl.log\necho active\n`,
    {
      mode: 0o755,
    },
  );
  return (await scratch.mam('service', 'install')).path;
}

/** Starts exactly a unit's command line, with only its environment. */
export function startUnit(path) {
  const valuesOf = (key) =>
    [...readFileSync(path, 'utf8').matchAll(new RegExp(`^${key}=(.*)$`, 'gm'))].flatMap(([, line]) =>
      split(line.replaceAll('%%', '%')),
    );
  const [program, ...args] = valuesOf('ExecStart');
  const env = Object.fromEntries(valuesOf('Environment').map((pair) => pair.split(/=(.*)/s, 2)));
  spawn(program, args, { env, cwd: '/', detached: true, stdio: 'ignore' }).unref();
}
