import type { Loop } from '../../../store/loop-row.js';
import { isInquiry, lastRound } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { takeTurns } from '../agents/turns.js';
import { endWithAnswer, prepareInquiry, scanPlan } from '../answers.js';
import { placeOf, readFolder } from '../folders/folder.js';
import { prepare } from '../folders/prepare.js';
import { checkBase, leaveRedBase, sampleOfIgnored } from '../gates/check-step.js';
import { checkAndProve, prove } from '../gates/proof.js';
import { scan } from '../gates/scan.js';
import { keep, land } from '../landing/land.js';
import type { Decision } from './decide.js';
import type { LoopRecord } from './evidence.js';
import { requeue } from './queue.js';
import { callPerson, save, sendBack, whileCurrent } from './record.js';

// What mam does for each decision. An action gives the loop if it has moved on, and nothing if it must wait.

type Action<Name> = (
  context: WorkContext,
  record: LoopRecord,
  decision: Decision & { do: Name },
) => Loop | undefined | Promise<Loop | undefined>;

const actions: { [Name in Decision['do']]: Action<Name> } = {
  wait: () => undefined,
  requeue: (context, { loop }, { why }) => void whileCurrent(context, loop, () => requeue(context, loop, why)),
  stop: (context, { loop }, { cause, reason }) => callPerson(context, loop, cause, reason),
  prepare: (context, { loop }) => (isInquiry(loop) ? prepareInquiry : prepare)(context, loop),
  turns: (context, record, { seats }) => takeTurns(context, record, seats),
  scan: (context, record) => (record.loop.kind === 'plan' ? scanPlan : scan)(context, record),
  check: checkAndProve,
  prove,
  answer: endWithAnswer,
  'check-base': (context, record, { commit }) => checkBase(context, record, commit),
  'leave-red-base': (context, { loop }, { why }) => leaveRedBase(context, loop, why),
  keep,
  land,

  'open-round'(context, { loop }, { hasNoBuild, maxRounds }) {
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
    if (found.tree !== tree) return sendBack(context, loop, 'void');
    const now = context.clock.now();
    return save(context, loop, {
      passedAt: now,
      turn: { at: loop.turn?.at ?? now, files: found.changes.map(({ path }) => path) },
    });
  },
};

export const carryOut = (context: WorkContext, record: LoopRecord, decision: Decision) =>
  (actions[decision.do] as Action<Decision['do']>)(context, record, decision);
