import type { Loop } from '../../../store/loop-row.js';
import { lastRound } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { takeTurns } from '../agents/turns.js';
import { placeOf, readFolder } from '../folders/folder.js';
import { prepare } from '../folders/prepare.js';
import { checkBase, checkRound, leaveRedBase, sampleOfIgnored } from '../gates/check-step.js';
import { scan } from '../gates/scan.js';
import { keep, land } from '../landing/land.js';
import type { Decision } from './decide.js';
import type { LoopRecord } from './evidence.js';
import { occupantsOf, placesIn, requeue } from './queue.js';
import { callPerson, save, sendBack, whileCurrent } from './record.js';

// What mam does for each decision. An action gives the loop if it has moved on, and nothing if it must wait.

type Action<Name> = (
  context: WorkContext,
  record: LoopRecord,
  decision: Decision & { do: Name },
) => Loop | undefined | Promise<Loop | undefined>;

const backToQueue = (context: WorkContext, loop: Loop, why: string) =>
  void whileCurrent(context, loop, () => requeue(context, loop, why));

const actions: { [Name in Decision['do']]: Action<Name> } = {
  wait: () => undefined,
  requeue: (context, { loop }, { why }) => backToQueue(context, loop, why),
  stop: (context, { loop }, { cause, reason }) => callPerson(context, loop, cause, reason),
  prepare: (context, { loop }) => prepare(context, loop),
  turns: (context, record, { seats }) => takeTurns(context, record, seats),
  scan,
  check: (context, { loop }) => checkRound(context, loop),
  'check-base': (context, { loop }, { commit }) => checkBase(context, loop, commit),
  'leave-red-base': (context, { loop }, { hasTurnedRed }) => leaveRedBase(context, loop, hasTurnedRed),
  keep,
  land,

  'open-round'(context, { loop }, { hasNoBuild, maxRounds }) {
    // It has given up its slot while it waited to land.
    if (occupantsOf(context, loop.lane).length > placesIn(context, loop.lane))
      return backToQueue(context, loop, 'it waits for a free place');
    const rounds = [...loop.rounds, { revision: loop.revisions.length, ...(hasNoBuild && { hasNoBuild }) }];
    return save(context, loop, { rounds, maxRounds, passedAt: null, work: { ...loop.work, tree: undefined } });
  },

  async 'send-back'(context, { loop }, { setback }) {
    const ignored = setback === 'check-failed' ? await sampleOfIgnored(context, loop) : undefined;
    return sendBack(context, loop, setback, { ignored });
  },

  /** An agent may have gone on writing after its report. */
  async confirm(context, { loop }) {
    const { tree, from = '' } = lastRound(loop);
    const found = await readFolder(context, loop, await placeOf(context, loop), from);
    return found.tree === tree
      ? save(context, loop, { passedAt: context.clock.now() })
      : sendBack(context, loop, 'void');
  },
};

export const carryOut = (context: WorkContext, record: LoopRecord, decision: Decision) =>
  (actions[decision.do] as Action<Decision['do']>)(context, record, decision);
