import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { startRelay } from '../../../../e2e/forges/relay.mjs';
import { openQueue } from './loops.js';

/** A clone of `repo`, or of a new repository. mam has the token of `user`. */
export async function cloneOf(
  forge,
  { repo: given = undefined, loop = {}, user = 'owner', token = forge.tokens[user] } = {},
) {
  const queue = await openQueue({ loop: { builder: 'fake', reviewers: [], merge: true, pr: true, ...loop } });
  const { team, main, mam } = queue;
  const [repo, relay] = [given ?? (await forge.createRepository()), await startRelay(forge.url)];
  onTestFinished(relay.close);
  for (const env of [team.context.env, team.context.surroundings.env]) env[forge.variable] = token;
  // The stand-in answers in this process, so git must not block that.
  const git = async (cwd, ...args) =>
    (await promisify(execFile)('git', args, { cwd, env: team.context.env })).stdout.trim();
  const own = `${forge.url.replace('//', `//owner:${forge.tokens.owner}@`)}/${repo.repository}.git`;
  main.git('remote', 'add', 'origin', `${relay.url}/${repo.repository}.git`);
  if (!(await git(main.path, 'ls-remote', own))) await git(main.path, 'push', own, 'main');
  const other = queue.checkout(join(team.dir, 'other'));
  await git(team.dir, 'clone', own, other.path);

  /** Lets mam work, with half a minute between its polls, until `look` holds. */
  async function until(look) {
    for (let tries = 0; tries < 80; tries++) {
      await team.monitor(1);
      const found = await look();
      if (found) return found;
      team.clock.jump(tries < 10 ? 3000 : 30_000);
      await sleep(50);
    }
    throw new Error(
      `Timed out at ${look}: ${JSON.stringify((await mam.loops.list()).map(({ state, reason }) => [state, reason]))} ${team.warnings}`,
    );
  }
  const show = (id) => mam.loops.show(id);
  const waiting = (id, words) => until(async () => (await show(id)).reason?.match(words));
  return {
    ...{ ...queue, repo, relay, until, show, waiting },
    merged: (id) => until(async () => (await show(id)).outcome === 'merged'),
    /** Lets five minutes pass, and gives the first pull request. */
    async later() {
      for (let minute = 0; minute < 5; minute++) await team.monitor(1).then(() => team.clock.jump(60_000));
      return (await repo.pulls())[0];
    },
    async build(id, files, report = undefined) {
      await until(() => queue.agentOf(id, 'build'));
      return queue.finish(id, 'done', files, report);
    },
    /** The pull request, once it has the latest round and waits for CI. */
    async pullOf(id) {
      await waiting(id, /first check/);
      const { number } = (await show(id)).pullRequest;
      return (await repo.pulls()).find((pull) => pull.number === number);
    },
    async push(branch, files) {
      await git(other.path, 'fetch');
      other.git('checkout', '--detach', `origin/${branch}`);
      other.commit(files);
      await git(other.path, 'push', 'origin', `HEAD:${branch}`);
      return other.git('rev-parse', 'HEAD');
    },
    remote: async (...args) => git(other.path, 'fetch', '--prune').then(() => other.git(...args)),
    take: async (options = {}) =>
      (await mam.run([], { label: 'night', preflight: false, ...options })).map(({ id }) => id),
  };
}
