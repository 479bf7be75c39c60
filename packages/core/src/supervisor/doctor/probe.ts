import { resolve } from 'node:path';
import { defaultTimeouts } from '../../platform/deadline.js';
import { messageOf } from '../../platform/errors.js';
import { findProgram } from '../../platform/run.js';
import { accountIn, variablesOf } from '../../sessions/context/account.js';
import type { LoadedAdapter } from '../../sessions/context/adapters.js';
import { requireProgram } from '../../sessions/context/agent-program.js';
import { clearOwnText } from '../../sessions/delivery/clearing.js';
import { launch } from '../../sessions/launch/launch.js';
import { awaitPrompt } from '../../sessions/launch/readiness.js';
import { isReadyToSubmit, pasteFor } from '../../sessions/ledger/text.js';
import { findConversation } from '../../sessions/observe/identity.js';
import type { Sight } from '../../sessions/observe/observe.js';
import { observe, typingOf } from '../../sessions/observe/observe.js';
import type { Envelope } from '../../store/envelopes.js';
import { settingsFrom } from '../../store/settings/given.js';
import type { GivenSettings } from '../../store/settings/table.js';
import type { WorkContext } from '../../work/context.js';
import { withThrowawayWorkspace } from '../../work/throwaway.js';
import { bugReport } from './bug-report.js';
import type { DoctorOptions, Finding } from './finding.js';
import { about } from './finding.js';

const name = 'probe';

/** Long enough to wrap in a narrow box, and with a wide character. It is never submitted. */
const line = `This line was typed by mam doctor and is not sent. 확인 ${'word '.repeat(20)}end`;

/** What was read otherwise than expected, with the look that shows it. */
class Mismatch extends Error {
  readonly sight: Sight | undefined;

  constructor(message: string, sight: Sight | undefined) {
    super(message);
    this.sight = sight;
  }
}

async function expectSight(context: WorkContext, what: string, test: (sight: Sight) => unknown): Promise<Sight> {
  let sight: Sight | undefined;
  const found = await context.deadline(15).poll(async () => {
    sight = await observe(context, name);
    return sight && test(sight) ? sight : undefined;
  });
  if (found) return found;
  throw new Mismatch(what, sight);
}

/** Starts the agent as `create` would, but tells it nothing. */
async function startSilently(
  context: WorkContext,
  adapter: LoadedAdapter,
  given: GivenSettings,
  timeout: number = defaultTimeouts.probe,
): Promise<Sight> {
  const { sessions } = context.registry;
  const settings = settingsFrom(given, context.surroundings);
  const home = settings.home === null ? undefined : resolve(context.paths.workspace, settings.home);
  const account = await accountIn(adapter, { ...context.env, ...variablesOf(context, settings) }, home);
  const fields = { name, agent: adapter.facts.name, uuid: crypto.randomUUID(), settings, createdBy: null };
  const row = sessions.add({ ...fields, ...account, status: 'stopped', intent: 'create' });
  const id = await adapter.ask((agent) =>
    agent.idStrategy === 'pre_assigned' ? agent.newConversationId() : undefined,
  );
  const paneEnv = await launch(context, adapter, row, { resume: false, id, isSilent: true });
  return awaitPrompt(context, name, paneEnv, context.deadline(timeout));
}

/** Gives a sentence on what was checked, or throws. */
async function tryInput(context: WorkContext): Promise<string> {
  const idle = await expectSight(
    context,
    'its empty input box is not read as empty',
    ({ activity }) => activity.state === 'idle' && !activity.draft,
  );
  const typing = await typingOf(idle);
  const envelope = { id: 'm-probe', kind: 'notice', sender: null, text: line } as Envelope;
  await idle.host.paste(idle.pane, pasteFor(envelope));
  const typed = await expectSight(
    context,
    'a pasted line is not read as a draft',
    ({ activity }) => activity.draft && isReadyToSubmit(activity, pasteFor(envelope), typing),
  );
  if (!(await clearOwnText(context, typed, envelope)))
    throw new Mismatch('the pasted line could not be cleared', await observe(context, name));

  const identified = await findConversation(context, typed.adapter, typed.session, typed.run);
  if (identified.id === undefined)
    return `idle and draft are read correctly; its conversation cannot be checked without a message (${identified.reason})`;
  if (typed.session.earlier.length > 0) throw new Mismatch('it opened another conversation than mam had chosen', typed);
  return `idle, draft and conversation are read correctly (evidence: ${identified.evidence})`;
}

async function probe(outer: WorkContext, agent: string, { timeout }: DoctorOptions): Promise<Finding> {
  const found = about('probe', agent);
  const adapter = await outer.adapters.get(agent);
  const host = (await findProgram('tmux', outer.env)) || !(await findProgram('herdr', outer.env)) ? 'tmux' : 'herdr';
  return withThrowawayWorkspace(outer, async (context) => {
    try {
      // The agent runs in the user's folder, with its settings.
      await startSilently(context, adapter, { cwd: outer.paths.workspace, host }, timeout);
      return found('ok', await tryInput(context));
    } catch (error) {
      const sight = error instanceof Mismatch ? error.sight : await observe(context, name).catch(() => undefined);
      if (sight?.activity.dialog === 'trust')
        return found(
          'warning',
          'it asks whether to trust this folder, and a probe answers nothing',
          `Start ${adapter.facts.command} here once and answer, then probe again.`,
        );
      const cause = messageOf(error).replace(/\. Its screen:.*/s, '');
      const report = await bugReport(outer, adapter, cause, sight);
      return {
        ...found('problem', report.split('\n')[0] ?? '', 'Update the adapter, or send its author the report below.'),
        report,
      };
    }
  });
}

/** Tries an agent, or each that is installed, in a throwaway session. No message is submitted. */
export async function probeAgents(context: WorkContext, options: DoctorOptions): Promise<Finding[]> {
  const named = typeof options.probe === 'string' ? [options.probe] : undefined;
  const findings: Finding[] = [];
  for (const agent of named ?? context.adapters.packages.map((found) => found.name)) {
    const adapter = await context.adapters.get(agent);
    if (named) await requireProgram(context, adapter);
    else if (context.signal?.aborted || !(await findProgram(adapter.facts.command, context.env))) continue;
    context.progress(`Probing ${agent}`);
    findings.push(await probe(context, adapter.facts.name, options));
  }
  return findings.length > 0
    ? findings
    : [about('probe', 'agents')('warning', 'no agent is on PATH', 'Install one that `mam adapters` lists.')];
}
