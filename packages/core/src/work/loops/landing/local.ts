import { commitAsMam, commitAsUser, contains, treeOf } from '../../../git/commits.js';
import { titleOf } from '../../../platform/quoting.js';
import { gitIn } from '../../../sessions/worktrees/find.js';
import { settleCutOffMove } from '../../../sessions/worktrees/moves.js';
import type { Loop, Turn } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import type { LoopRecord } from '../engine/evidence.js';
import { logLoopStep } from '../engine/queue.js';
import { callPerson, save, wait, whileCurrent } from '../engine/record.js';
import { combine, latestOfBase } from '../folders/base.js';
import { placeInLine } from './line.js';
import { messageFor, moveBase } from './publish.js';
import type { Target } from './target.js';
import { finishLanding } from './target.js';

const checkoutPollMs = 2000;

/** A person is told once the base has moved under so many checks of one landing. */
export const maxOvertaken = 5;

/** More than can land while one loop looks into its failure. */
const recentCommits = 200;

export const localBranch = (context: WorkContext, record: LoopRecord): Target => {
  const { loop } = record;
  const { loops, events } = context.registry;
  const [git, base, turn] = [gitIn(context), loop.policy.base as string, loop.turn as Turn];
  const place = () => placeInLine(loops.inLineFor(base), loop.id);

  /** The commit of the base that has this tree, if those ahead have landed. */
  async function landedAs(tree: string): Promise<string | undefined> {
    const log = await git.run(
      'log',
      `-${recentCommits}`,
      '--no-show-signature',
      '--format=%T %H',
      `refs/heads/${base}`,
      '--',
    );
    return new RegExp(`^${tree} (\\w+)`, 'm').exec(log)?.[1];
  }

  /** Puts the change on another commit, and shows the others that. */
  async function restack(onto: string, ontoTree: string, isOvertaken: boolean): Promise<Loop> {
    const { tree, conflicts } = await combine(context, loop, onto);
    const commit = await commitAsMam(git, tree, [onto], titleOf(loop));
    const overtaken = (turn.overtaken ?? 0) + Number(isOvertaken);
    return whileCurrent(context, loop, () => {
      const detail = `${base} has moved during each of its last ${overtaken} checks. It lands once ${base} stays for as long as one check takes`;
      const isNews = isOvertaken && overtaken === maxOvertaken;
      if (isNews) events.add('loop-waiting', loop.namedBuilder, { loopId: loop.id, cause: 'base', detail });
      const stacked = { ontoTree, tree, commit, state: conflicts.length > 0 ? 'conflict' : 'open' } as const;
      return save(context, loop, { turn: { ...turn, stacked, overtaken } }, isNews ? detail : undefined);
    });
  }

  return {
    async prepare() {
      if (!loop.publishing) return 'ready';
      const { commit } = loop.publishing;
      await settleCutOffMove(context);
      const hasLanded = await contains(git, await latestOfBase(context, loop), commit);
      return hasLanded ? finishLanding(context, loop, commit) : loops.update(loop.id, { publishing: null });
    },

    async stack() {
      const [now, { stacked }] = [place(), turn];
      if (now.is === 'behind')
        return now.isOverlap
          ? wait(context, loop, 'turn', `it lands after ${now.id}, which changes the same files`)
          : undefined;
      const { top, ahead } = now;
      // This is asked after every write to the registry, and all that follows runs git.
      if (top && stacked?.ontoTree === top.tree) return { tree: stacked.tree, conflicts: [], tip: top.commit, ahead };
      // Others pass a change that has failed, so the failure is looked into where it happened.
      const failedOn = stacked?.state === 'red' && (await landedAs(stacked.ontoTree));
      if (failedOn) return { tree: stacked.tree, conflicts: [], tip: failedOn, ahead: [] };
      const onto = top?.commit ?? (await latestOfBase(context, loop));
      const ontoTree = top?.tree ?? (await treeOf(git, onto));
      if (stacked?.ontoTree !== ontoTree) {
        const isOthers = !top && stacked && !loops.mergedSince(turn.at).some(({ result }) => result === onto);
        return restack(onto, ontoTree, Boolean(isOthers));
      }
      return stacked.state === 'conflict'
        ? { ...(await combine(context, loop, onto)), ahead }
        : { tree: stacked.tree, conflicts: [], tip: onto, ahead };
    },

    async hasShifted() {
      const now = place();
      if (now.is === 'behind' || turn.stacked?.state === 'red') return now.is === 'behind' && now.isOverlap;
      return turn.stacked?.ontoTree !== (now.top?.tree ?? (await treeOf(git, `refs/heads/${base}`)));
    },

    async merge({ tree, tip }) {
      const commit = await commitAsUser(git, tree, [tip], await messageFor(context, record, tree));
      const moved = await moveBase(context, loop, tip, commit);
      if (moved.is === 'moved') {
        for (const news of [`it is merged into ${base}`, ...moved.warnings]) logLoopStep(context, loop, news);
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
