import { commitAsUser, contains } from '../../../git/commits.js';
import { gitIn } from '../../../sessions/worktrees/find.js';
import { settleCutOffMove } from '../../../sessions/worktrees/moves.js';
import type { WorkContext } from '../../context.js';
import type { LoopRecord } from '../engine/evidence.js';
import { logLoopStep } from '../engine/queue.js';
import { callPerson, wait } from '../engine/record.js';
import { latestOfBase } from '../folders/base.js';
import { messageFor, moveBase } from './publish.js';
import type { Target } from './target.js';
import { finishLanding } from './target.js';

const checkoutPollMs = 2000;

export const localBranch = (context: WorkContext, record: LoopRecord): Target => {
  const { loop } = record;
  const { loops } = context.registry;
  const git = gitIn(context);
  return {
    async prepare() {
      if (loop.publishing) {
        const { commit } = loop.publishing;
        await settleCutOffMove(context);
        const hasLanded = await contains(git, await latestOfBase(context, loop), commit);
        return hasLanded ? finishLanding(context, loop, commit) : loops.update(loop.id, { publishing: null });
      }
      // One that waits for the base to be mended holds up no other.
      const next = loops.nextToLand(loop.policy.base as string) ?? loop.id;
      return next === loop.id || loop.cause === 'base'
        ? 'ready'
        : wait(context, loop, 'turn', `it lands after ${next}`);
    },

    async merge({ tree, tip }) {
      const commit = await commitAsUser(git, tree, [tip], await messageFor(context, record, tree));
      const moved = await moveBase(context, loop, tip, commit);
      if (moved.is === 'moved') {
        for (const news of [`it is merged into ${loop.policy.base}`, ...moved.warnings])
          logLoopStep(context, loop, news);
        return finishLanding(context, loop, commit);
      }
      loops.update(loop.id, { publishing: null });
      if (moved.is === 'busy')
        return wait(context, loop, 'checkout', `it waits to land, because ${moved.why}`, checkoutPollMs);
      return moved.is === 'in-the-way'
        ? callPerson(context, loop, 'uncommitted', `it has passed, but ${moved.why}; commit or move that`)
        : loop;
    },
  };
};
