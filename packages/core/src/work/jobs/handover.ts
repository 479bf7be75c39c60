import type { Deadline, WaitOptions } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import { summaryRequest, writeBrief } from '../../sessions/carry/brief.js';
import { asCaller, requireReach } from '../../sessions/context/authority.js';
import { callOffOwnRetry } from '../../sessions/delivery/carry-on.js';
import { requireSight } from '../../sessions/delivery/read.js';
import { nudger } from '../../sessions/delivery/send.js';
import { finishTyping, type } from '../../sessions/delivery/typing.js';
import { requireLaunchable, start } from '../../sessions/launch/start.js';
import { outageOf } from '../../sessions/ledger/failures.js';
import { notRunning, obstacleTo, requireAdmitting } from '../../sessions/ledger/outbox.js';
import { catchUp } from '../../sessions/observe/digest.js';
import type { Sight } from '../../sessions/observe/observe.js';
import { collectReplies } from '../../sessions/observe/replies.js';
import type { SessionView } from '../../sessions/observe/session-view.js';
import { viewOf } from '../../sessions/observe/session-view.js';
import { settle, withSession } from '../../sessions/reconcile/settle.js';
import { tearDown } from '../../sessions/reconcile/tear-down.js';
import type { Brief } from '../../store/jobs.js';
import type { WorkContext } from '../context.js';
import { objectionToRole } from '../loops/agents/roles.js';
import { passOn } from './offers.js';
import { jobText } from './text.js';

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
async function awaitRest(context: WorkContext, name: string, deadline: Deadline): Promise<Sight> {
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
async function askForSummary(
  context: WorkContext,
  name: string,
  timeout: number | undefined,
): Promise<string | undefined> {
  const { sessions, envelopes } = context.registry;
  const sight = await awaitRest(context, name, context.deadline(timeout));
  if (outageOf(sight.session)) return undefined;
  const request = sessions.fenced(sight.session, (session) =>
    envelopes.add(session, { kind: 'notice', text: summaryRequest, isAside: 1 }),
  );
  context.progress(`Asking ${name} for a summary`);
  await type(context, sight, request);
  await awaitRest(context, name, context.deadline(timeout));
  const { reply, replyError } = envelopes.get(request.id);
  return (replyError === null && reply) || undefined;
}

async function startFresh(
  context: WorkContext,
  name: string,
  brief: Brief,
  timeout: number | undefined,
): Promise<void> {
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
  context: WorkContext,
  name: string,
  { to, dryRun, timeout }: HandoverOptions,
): Promise<Omit<HandoverResult, keyof SessionView>> {
  const { sessions, jobs, resets } = context.registry;
  resets.refuseIfTarget(name);
  const isRunning = sessions.get(name).status === 'running';
  if (to === undefined && !isRunning && !dryRun) throw notRunning(name);
  const held = jobs.inHandOf(name);
  const objection = held && to !== undefined && objectionToRole(context, held, sessions.get(to));
  if (objection)
    throw new MamError('refused', `The job of ${name} belongs to a loop: ${objection}.`, 'Choose another session.');
  const summary = isRunning && !dryRun ? await askForSummary(context, name, timeout) : undefined;
  const job = jobs.inHandOf(name);
  const brief = await writeBrief(context, sessions.get(name), job, summary);
  const result = { from: name, brief: job ? jobText(context, job, brief.text) : brief.text, movedJob: job?.id ?? null };
  if (dryRun) return result;
  if (to === undefined) await startFresh(context, name, brief, timeout);
  else
    asCaller(context, () =>
      passOn(
        context,
        jobs.inHandOf(name),
        requireAdmitting(context, to),
        brief,
        `it was handed over by ${context.caller?.name ?? 'the operator'}`,
      ),
    );
  return result;
}

export async function handover(
  context: WorkContext,
  name: string,
  given: HandoverOptions = {},
): Promise<HandoverResult> {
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
