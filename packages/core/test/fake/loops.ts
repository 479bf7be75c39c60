import { openRepository } from './repository.js';

/** A builder `a` in a worktree, and the reviewers `x` and `y`. Each agent stays in its turn until the test ends that. */
export async function openLoops(ofBuilder = {}, arrange = undefined) {
  const repository = await openRepository();
  const { team, mam, inWorktree } = repository;
  await arrange?.(repository);
  const a = await inWorktree('a', ofBuilder);
  for (const name of ['x', 'y']) await mam.create(name, { agent: 'fake' });
  await team.monitor(1);
  for (const name of ['a', 'x', 'y']) team.agent(name).isSlow = true;
  team.machine.onStart = (agent) => Object.assign(agent, { isSlow: false });

  /** Reports on a session's job, and gives the text that it was given. */
  const report = async (name, text, options = {}) => {
    const agent = team.agent(name);
    const { id } = team.context.registry.jobs.inHandOf(name);
    await team.as(name).jobs.report(id, text, options);
    const prompt = agent.heard.findLast((heard) => heard.includes(`Job ${id}:`));
    if (agent.state === 'busy') agent.answer();
    await team.monitor(1);
    return prompt;
  };
  return {
    ...repository,
    a,
    report,
    judge: (name, verdict, text = 'Fine') => report(name, text, { verdict }),
    build(files, name = 'a', text = 'Built') {
      repository.at(name).write(files);
      return report(name, text);
    },
    start: async (options = {}) =>
      (await mam.loops.start('Do the task\nin full', { builder: 'a', reviewers: ['x'], merge: true, ...options })).id,
  };
}

export const outcomesOf = async (mam, id) => (await mam.loops.show(id)).rounds.map(({ outcome }) => outcome);
