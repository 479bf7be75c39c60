import type { Deadline, WaitOptions } from '../base/deadline.js';
import { MamError } from '../base/errors.js';
import { asCaller, requireReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { callOffOwnRetry } from '../delivery/carry-on.js';
import { requireSight } from '../delivery/read.js';
import { nudger } from '../delivery/send.js';
import { finishTyping, type } from '../delivery/typing.js';
import { requireLaunchable, start } from '../launch/start.js';
import { holdOf } from '../ledger/failures.js';
import { passOn } from '../ledger/job-offers.js';
import { jobText } from '../ledger/job-text.js';
import { objectionToRole } from '../ledger/loop-roles.js';
import { notRunning, obstacleTo, requireAdmitting } from '../ledger/outbox.js';
import { catchUp } from '../observe/digest.js';
import type { Sight } from '../observe/observe.js';
import { collectReplies } from '../observe/replies.js';
import { type SessionView, viewOf } from '../observe/session-view.js';
import { settle, withSession } from '../reconcile/settle.js';
import { tearDown } from '../reconcile/tear-down.js';
import type { Brief } from '../registry/jobs.js';
import { summaryRequest, writeBrief } from './brief.js';

export interface HandoverOptions extends WaitOptions {
  /** A running session of any agent. The default is a fresh conversation under the same name. */
  to?: string;
  /** Only writes the brief. The agent is not asked for its summary. */
  dryRun?: boolean;
}

/** The session that has taken over, or would. */
export interface HandoverResult extends SessionView {
  from: string;
  brief: string;
  /** The job that has gone along, or would. */
  movedJob: string | null;
}

/** Waits until the agent's turn is over. One that only goes on trying at a limit is stopped. */
async function awaitRest(context: Context, name: string, deadline: Deadline): Promise<Sight> {
  const { envelopes, sessions } = context.registry;
  let obstacle: string | undefined;
  const rested = await deadline.poll(async () => {
    const sight = await requireSight(context, name);
    const typing = envelopes.inFlight(name).find(({ state }) => state === 'typing');
    if (typing) await finishTyping(context, sight, typing);
    await collectReplies(context, sight.adapter, sight.session);
    await catchUp(context, sight.adapter, name);
    obstacle = obstacleTo(sessions.get(name), envelopes.inFlight(name));
    const { state, draft, retryAfterLimit } = sight.activity;
    if (state === 'blocked' || (state === 'idle' && draft))
      throw new MamError(
        'blocked',
        `${name} was not handed over: ${obstacle}.`,
        `See to it with \`mam attach ${name}\`.`,
      );
    if (retryAfterLimit !== undefined) return void (await callOffOwnRetry(context, sight));
    if (obstacle) context.progress(`Waiting for ${name}: ${obstacle}`);
    return !obstacle && { ...sight, session: sessions.get(name) };
  });
  if (rested) return rested;
  throw deadline.error(
    `${name} was not handed over in ${deadline.seconds} s: ${obstacle}.`,
    `Raise --timeout, or end its turn with \`mam interrupt ${name}\`.`,
  );
}

/** Gives nothing if the agent cannot answer, as at a limit or with a context that is too full even for this. */
async function askForSummary(context: Context, name: string, timeout: number | undefined): Promise<string | undefined> {
  const { sessions, envelopes } = context.registry;
  const sight = await awaitRest(context, name, context.deadline(timeout));
  if (holdOf(sight.session)) return undefined;
  const request = sessions.fenced(sight.session, (session) =>
    envelopes.add(session, { kind: 'notice', text: summaryRequest, isAside: 1 }),
  );
  context.progress(`Asking ${name} for a summary`);
  await type(context, sight, request);
  await awaitRest(context, name, context.deadline(timeout));
  const { reply, replyError } = envelopes.get(request.id);
  return (replyError === null && reply) || undefined;
}

async function startFresh(context: Context, name: string, brief: Brief, timeout: number | undefined): Promise<void> {
  const sight = await awaitRest(context, name, context.deadline(timeout));
  const { session } = sight;
  await requireLaunchable(context, session);
  const marked = context.registry.sessions.update(session, { intent: 'handover', isJustHandedOver: 1 });
  const stopped = await tearDown(context, marked, sight).catch(async (error) => {
    await settle(context, name).catch(() => undefined);
    throw error;
  });
  await start(context, stopped, { fresh: true, timeout }, { brief });
}

/** Hands a session's work over. The caller holds its lock. */
export async function handOverLocked(
  context: Context,
  name: string,
  { to, dryRun, timeout }: HandoverOptions,
): Promise<Omit<HandoverResult, keyof SessionView>> {
  const { sessions, jobs, resets } = context.registry;
  resets.refuseIfTarget(name);
  const isRunning = sessions.get(name).status === 'running';
  if (to === undefined && !isRunning && !dryRun) throw notRunning(name);
  const held = jobs.heldBy(name);
  const objection = held && to !== undefined && objectionToRole(context, held, sessions.get(to));
  if (objection)
    throw new MamError('refused', `The job of ${name} belongs to a loop: ${objection}.`, 'Choose another session.');
  const summary = isRunning && !dryRun ? await askForSummary(context, name, timeout) : undefined;
  const job = jobs.heldBy(name);
  const brief = await writeBrief(context, sessions.get(name), job, summary);
  const result = { from: name, brief: job ? jobText(context, job, brief.text) : brief.text, movedJob: job?.id ?? null };
  if (dryRun) return result;
  if (to === undefined) await startFresh(context, name, brief, timeout);
  else
    asCaller(context, () =>
      passOn(
        context,
        jobs.heldBy(name),
        requireAdmitting(context, to),
        brief,
        `it was handed over by ${context.caller?.name ?? 'the operator'}`,
      ),
    );
  return result;
}

export async function handover(context: Context, name: string, given: HandoverOptions = {}): Promise<HandoverResult> {
  if (requireReach(context, name, 'hand over').status === 'external')
    throw new MamError(
      'refused',
      `${name} is an outside chat, whose conversation mam does not know.`,
      'Cancel its job, and use `mam job retry ID --to NAME`.',
    );
  const options = { ...given, to: given.to === name ? undefined : given.to };
  const { to = name } = options;
  if (to !== name && requireAdmitting(context, to).status === 'external')
    throw new MamError(
      'refused',
      `${to} is an outside chat, to which mam can type nothing.`,
      'Print the brief with --dry-run.',
    );
  const result = await withSession(context, name, context.deadline(options.timeout), () =>
    handOverLocked(context, name, options),
  );
  if (!options.dryRun) await nudger(context, to)();
  return { ...viewOf(context, to), ...result };
}
