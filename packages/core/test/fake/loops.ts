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

/** A repository whose loops have workers. Each agent stays in its turn until the test ends that. */
export async function openQueue(file = undefined) {
  const repository = await openRepository();
  const { team, mam, main } = repository;
  team.machine.onStart = (agent) => Object.assign(agent, { isSlow: true });
  if (file) main.write({ 'mam.yaml': JSON.stringify(file) });
  if (file) await mam.up();
  const start = async (text = 'Task', options = {}) =>
    (
      await mam.loops.start(text, {
        ...(!file?.loop && { builder: 'fake', reviewers: ['fake'], merge: true }),
        ...options,
      })
    ).id;
  /** The agent that works for a loop at this moment. */
  const agentOf = (id, seat = '') =>
    team.machine.panes.find(({ name, exit }) => !exit && name.startsWith(`${id}-${seat}`))?.agent;
  /** Lets it end its turn, and gives the job that it had. */
  async function finish(id, word, files = {}, report = undefined) {
    await team.monitor(1);
    const agent = agentOf(id);
    agent.write(files);
    agent.finish(word, report);
    await team.monitor(1);
    return agent.heard.at(-1);
  }
  const land = async (id, files = { [id]: 'x' }) => [await finish(id, 'done', files), await finish(id, 'pass')];
  const standing = async (...ids) =>
    Promise.all(
      ids.map(async (id) =>
        mam.loops.show(id).then(({ state, cause, outcome }) => outcome ?? (cause ? `${state}: ${cause}` : state)),
      ),
    );
  const attemptsOf = async (id) =>
    (await mam.loops.show(id)).attempts.map(
      ({ session, outcome }) => `${session?.replace(`${id}-`, '') ?? '-'} ${outcome}`,
    );
  return { ...repository, start, agentOf, finish, land, standing, attemptsOf };
}
