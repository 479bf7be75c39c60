import type { Deadline } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import type { Environment } from '../../platform/variables.js';
import type { Session } from '../../store/session-row.js';
import { publicState } from '../../store/states.js';
import type { Context } from '../context/context.js';
import { advance } from '../delivery/advance.js';
import { typeCommand } from '../delivery/command.js';
import { wrongConversation } from '../observe/identity.js';
import { observe, type Sight, typingOf } from '../observe/observe.js';
import { locate } from '../observe/presence.js';
import { tearDown } from '../reconcile/tear-down.js';
import { findMovedHome } from './wrappers.js';

/** A dialog that an agent draws and removes by itself must not fail a create. */
const dialogPatienceMs = 700;

/** An agent may ask about trust at every start. A single key can come early: if the agent misses it, nothing else is chosen, and it is repeated. */
const trust = { afterMs: 100, againMs: 5000, maxAnswers: 2 };

/** An agent may connect its tools after it has drawn its prompt. */
const sandboxPatienceMs = 20_000;

const unconfined = ({ agent }: Session) =>
  new MamError(
    'refused',
    `${agent} has started without using its sandbox, so it gets no task.`,
    `An administrator's settings may override mam's, or this version of ${agent} ignores them. Run \`mam doctor\`, or choose another agent.`,
  );

/** The error of a launch whose agent is left running, with its screen. `cause` is a dialog, or the wait that ended. */
function leftRunning(cause: 'blocked' | Deadline, { session, run }: Sight, what: string): MamError {
  const shown = run.pane.screen.replace(/\s+$/gm, '').trim();
  const message = `${session.name} ${what}. Its screen:\n${shown}`;
  const hint = `It is still running: see to it with \`mam attach ${session.name}\`.`;
  return cause === 'blocked' ? new MamError(cause, message, hint) : cause.error(message, hint);
}

/** Looks at a starting session. Throws if its agent is in the wrong conversation, or has exited and been torn down. */
async function observeOrFailLaunch(context: Context, name: string): Promise<Sight> {
  const sight = await observe(context, name);
  const strayed = sight && wrongConversation(sight.session);
  if (strayed) throw strayed;
  if (sight) return sight;
  const session = context.registry.sessions.get(name);
  const { ended } = await tearDown(context, session, await locate(context, session));
  const hint = `Check the arguments, and that ${session.agent} starts by itself in that folder.`;
  throw new MamError('agent-exited', `${name} ended at start-up: ${ended}`, hint);
}

export async function awaitPrompt(
  context: Context,
  name: string,
  paneEnv: Environment,
  deadline: Deadline,
): Promise<Sight> {
  let sight: Sight | undefined;
  const answeredAt: number[] = [];
  let unconfinedSince: number | undefined;
  const ready = await deadline.poll(async () => {
    sight = await observeOrFailLaunch(context, name);
    const { session, activity, host, pane } = sight;
    if (sight.isUnconfined) unconfinedSince ??= context.clock.now();
    const isOverdue = sight.isUnconfined && context.clock.now() - (unconfinedSince ?? 0) > sandboxPatienceMs;
    const fault = isOverdue ? unconfined(session) : await findMovedHome(context, sight, paneEnv);
    if (fault) {
      await tearDown(context, session, sight, fault.message);
      throw fault;
    }
    if (activity.state === 'blocked') {
      const keys = activity.dialog === 'trust' && session.settings.trust && (await typingOf(sight)).trust;
      const last = answeredAt.at(-1);
      // The agent may be slow to take the dialog down.
      const since = Math.max(session.activitySince, last === undefined ? 0 : last + trust.againMs);
      if (context.clock.now() - since <= (keys && keys.length === 1 ? trust.afterMs : dialogPatienceMs)) return false;
      if (!keys || answeredAt.length === trust.maxAnswers) {
        throw leftRunning(
          'blocked',
          sight,
          activity.dialog === 'trust' ? 'asks whether to trust the folder (--trust says yes)' : 'waits for a person',
        );
      }
      await host.press(pane, keys);
      answeredAt.push(context.clock.now());
    }
    return activity.state === 'idle' && sight;
  }, 20);
  if (ready) return ready;
  throw leftRunning(deadline, sight as Sight, `was not ready in ${deadline.seconds} s`);
}

/** Waits until the agent takes input, has its onboarding message and is in a proven conversation. */
export async function awaitReady(
  context: Context,
  name: string,
  paneEnv: Environment,
  deadline: Deadline,
): Promise<void> {
  context.progress(`Waiting for ${name} to start`);
  let sight = await awaitPrompt(context, name, paneEnv, deadline);

  const { worker, launch } = sight.session;
  const naming = worker && !launch?.expected && (await typingOf(sight)).naming;
  if (naming) await typeCommand(context, sight, `${naming} ${name}`);

  // Some agents name their conversation only at its first message, and a worker has none yet.
  if (worker) return;
  const { envelopes, sessions } = context.registry;
  const onboarding = [...envelopes.inFlight(name), envelopes.next(name)].find((it) => it?.kind === 'onboarding');
  const state = () => onboarding && publicState(envelopes.get(onboarding.id));
  const isDone = () => state() === 'failed' || (state() !== 'pending' && sessions.get(name).conversation !== null);
  if (!isDone()) context.progress(`Onboarding ${name}`);
  const done = await deadline.poll(async () => {
    if (!isDone()) await advance(context, sight);
    if (isDone()) return true;
    sight = await observeOrFailLaunch(context, name);
    return false;
  });
  if (onboarding && state() === 'failed')
    throw leftRunning('blocked', sight, `did not get its onboarding message: ${envelopes.get(onboarding.id).reason}`);
  if (state() === 'unconfirmed')
    throw leftRunning(deadline, await observeOrFailLaunch(context, name), 'did not confirm its onboarding message');
  if (!done)
    throw leftRunning(
      deadline,
      sight,
      `had no proven conversation in ${deadline.seconds} s (${sight.session.noIdReason ?? 'it took no message'})`,
    );
}
