import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { claude, codex, open, signal } from '../support/scratch.js';

const never = new Promise(() => {});

test.for([
  { first: claude, second: codex, apiOfSecond: '/responses' },
  { first: codex, second: claude, apiOfSecond: '/messages' },
])(
  'the tokens of $first.name equal those of the model through a reboot, a death, a retry and a fallback',
  { tags: 'soak' },
  async ({ first, second, apiOfSecond }) => {
    const scratch = await open([first, second]);
    const { model } = scratch;
    scratch.write('repo/mam.yaml', {
      workers: { first: { agent: first.name, fallback: ['second'] }, second: { agent: second.name } },
      loop: { builder: 'first', reviewers: [], merge: true },
    });
    scratch.write('repo/TODO.md', '- [ ] Task\n');

    // In each attempt the model answers with one command, and the fault strikes as the agent comes back with its result.
    let [answers, isHanging] = [0, false];
    const hang = () => {
      isHanging = true;
      return never;
    };
    const refuseFromNowOn = (outage) => {
      model.outage = { ...outage, spares: apiOfSecond };
      return 'RUN{{true}}';
    };
    const orders = [
      ...[() => 'RUN{{touch made}}', hang],
      ...[() => 'RUN{{true}}', hang],
      () => refuseFromNowOn({ kind: 'error' }),
      () => refuseFromNowOn({ kind: 'limit', until: Date.now() + 3600_000 }),
    ];
    model.direct = async ({ userTexts }) => {
      const job = /Job (j-\w+):/.exec(userTexts.join())?.[1];
      const order = job && (await (orders.shift()?.() ?? `${job} END-done`));
      answers++;
      return order;
    };
    const [{ id }] = await scratch.mam('run', 'TODO.md');
    const outcomes = async () =>
      (await scratch.mam('loop', 'show', id)).attempts.flatMap(({ job, outcome }) => (job ? outcome : []));

    await until('the first request to hang', () => isHanging);
    isHanging = false;
    await scratch.powerCut();
    await scratch.mam('up');
    await until('the second request to hang', () => isHanging);
    signal((await scratch.mam('show', `${id}-build`)).pid, 'SIGKILL');
    await until('an attempt to fail', async () => (await outcomes()).includes('model'), 300_000);
    model.outage = undefined;
    await scratch.mam('run', '--wait');

    expect(await outcomes()).toEqual(['died', 'died', 'model', 'limit', 'done']);
    const countsOf = (replies) => ({ inputTokens: 10 * replies, cachedTokens: 2 * replies, outputTokens: 5 * replies });
    const { attempts } = await scratch.mam('loop', 'show', id);
    expect(
      attempts.filter(({ job }) => job),
      'each attempt',
    ).toMatchObject(Array(5).fill(countsOf(1)));
    expect((await scratch.mam('report')).usage, 'the run, with its preflight').toMatchObject(countsOf(answers));
  },
);
