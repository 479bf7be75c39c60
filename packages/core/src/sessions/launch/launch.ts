import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Fork, LaunchContext } from '../../adapter/contract.js';
import { outerVariable, paneEnvironment } from '../../platform/environment.js';
import { MamError } from '../../platform/errors.js';
import { removeTree, writeInto } from '../../platform/folders.js';
import { withoutTokens } from '../../platform/forge-tokens.js';
import { randomHex } from '../../platform/hashes.js';
import { addressFor } from '../../platform/hosts/index.js';
import type { Paths } from '../../platform/paths.js';
import { runtimeDir } from '../../platform/paths.js';
import { launchVariable } from '../../platform/processes/end-processes.js';
import type { Environment, UserEnvironment } from '../../platform/variables.js';
import type { Brief } from '../../store/jobs.js';
import { noNeeds } from '../../store/session-needs.js';
import type { LaunchRecord, Session } from '../../store/session-row.js';
import type { SessionChanges } from '../../store/sessions.js';
import { toStoredForm } from '../../store/settings/stored-form.js';
import { variablesOf, withAccount } from '../context/account.js';
import { sessionContext } from '../context/adapter-context.js';
import type { LoadedAdapter } from '../context/adapters.js';
import { requireProgram } from '../context/agent-program.js';
import type { Context } from '../context/context.js';
import { pathWithMam } from '../context/mam-for-agents.js';
import { seedRoot } from '../context/private-root.js';
import { fenceOutbox } from '../ledger/outbox.js';
import { locateAll } from '../observe/presence.js';
import { briefingFor, onboardingFor } from './briefing.js';
import { writeLaunchScript } from './launch-script.js';
import { applySetup } from './setup.js';
import { confinedLaunch, type PlacedLaunch } from './worker-sandbox.js';

/** The conversation that a launch opens: an existing one, a new one under our id, or one that the agent will name. */
export type Opening = ({ resume: true; id: string } | { resume: false; id: string | undefined }) & {
  /** The agent gets no onboarding message, so its model is not called. */
  isSilent?: boolean;
  /** What stores the conversation first, if it is a copy of another. */
  fork?: Fork;
  /** In a hand-over to a fresh conversation, what that is told. The session's work then goes along. */
  brief?: Brief;
};

/** What `--allow-mam` lets an agent run: what it needs to answer and to ask, and what only reads. */
const allowedCommands = [
  'job',
  'send',
  'list',
  'show',
  'read',
  'queue',
  'events',
  'wait',
  'search',
  'diff',
  'loop',
  'run',
  'report',
  '--help',
].map((command) => `mam ${command}`);

/** The commands need the registry and its locks. Not every sandbox can open single files, so the other folders are closed again. */
function accessToMam(paths: Paths): LaunchContext['allowMam'] {
  const readOnly = [paths.bin, paths.homes, paths.runDirs, paths.loops, paths.checkIndexes];
  // The agent could put a link in the place of one that is missing.
  for (const folder of readOnly) mkdirSync(folder, { recursive: true, mode: 0o700 });
  return { commands: allowedCommands, stateDir: paths.state, readOnly };
}

/** Prepares the root and the run folder, and asks the adapter how to start the agent in them. */
async function describe(
  context: Context,
  adapter: LoadedAdapter,
  session: Session,
  opening: Opening,
  identity: LaunchContext['identity'],
  env: UserEnvironment,
) {
  const { settings } = session;
  const quiet = session.worker ? adapter.facts.forWorkers : undefined;
  const own = sessionContext(context, session);
  const loop = session.worker?.loop;
  const grants = loop === undefined ? null : context.work.grantsOf(loop);
  const launchContext: LaunchContext = {
    ...own,
    args: [...own.args, ...(quiet?.args ?? [])],
    env,
    conversationId: opening.id,
    resume: opening.resume,
    instructions: briefingFor(session),
    trust: settings.trust,
    allowMam: settings.allowMam ? accessToMam(context.paths) : undefined,
    needsContextWindow: settings.handoverAt !== null,
    isConfined: grants !== null,
    path: pathWithMam(context, env.PATH),
    identity,
  };
  const { cwd, root, home, runDir } = launchContext;
  if (!existsSync(cwd))
    throw new MamError(
      'failed',
      `The folder of ${session.name}, ${cwd}, is gone.`,
      'Put the folder back, then run the command again.',
    );

  const seeding = root ? seedRoot(root, await adapter.ask((agent) => agent.seedingList(launchContext))) : undefined;
  for (const path of seeding?.replaced ?? [])
    context.warn(`${session.name} has its own ${path}, not a link to yours. See \`mam doctor\`.`);
  removeTree(runDir);
  mkdirSync(runDir, { recursive: true, mode: 0o700 });
  const placed: PlacedLaunch =
    loop && grants
      ? await confinedLaunch(context, adapter, { settings, loop, grants }, launchContext)
      : { ...(await adapter.ask((agent) => agent.launch(launchContext))), cwd };
  const { args, env: ownEnv, files = {}, setup = [], openSandbox } = placed;
  for (const [path, content] of Object.entries({ ...opening.fork?.files, ...files })) writeInto(runDir, path, content);
  const { isolationLever: lever, credentialFiles } = adapter.facts;
  const hadHome = existsSync(session.realHome);
  const isolation = seeding ? { lever, seeded: seeding.seeded, credentialFiles, hadHome } : null;
  return {
    cwd: placed.cwd,
    home,
    args,
    openSandbox,
    setup: [...(opening.fork?.setup ?? []), ...setup],
    isolation,
    env: { ...quiet?.env, ...seeding?.env, ...ownEnv, ...identity, PATH: launchContext.path },
  };
}

function recordLaunch(context: Context, row: Session, opening: Opening, changes: SessionChanges): void {
  const { registry } = context;
  registry.transaction(() => {
    // A new row already has its generation.
    const generation = row.intent === 'create' ? row.generation : registry.sessions.nextGeneration(row.name);
    const briefing = opening.resume ? row.briefing : null;
    const cleared = { activity: null, ended: null, noIdReason: null, lookedAt: 0, isInTurn: 0 } as const;
    const session = registry.sessions.update(row, {
      ...changes,
      ...cleared,
      ...noNeeds,
      activitySince: context.clock.now(),
      generation,
      briefing,
      status: 'running',
      intent: row.intent === 'create' ? 'create' : row.status === 'external' ? 'adopt' : 'launch',
    });
    if (!opening.resume) registry.conversations.clearCurrent(session);
    if (!opening.resume && opening.id)
      registry.conversations.makeCurrent(session, { id: opening.id, evidence: 'assigned', origin: 'born' });
    if (row.status === 'external' || opening.brief) context.work.carriedOver(row, session, opening.brief);
    fenceOutbox(context, session);
    // Several agents ignore a changed system prompt on resume, so a new role is always said as well.
    // A worker's first message is its job.
    if (briefing !== onboardingFor(session) && !opening.isSilent && !session.worker)
      registry.envelopes.add(session, { kind: 'onboarding', text: onboardingFor(session) });
    registry.events.addToHistory(
      'session-started',
      session,
      opening.resume ? `resumes ${opening.id}` : `new conversation${opening.id ? ` ${opening.id} (assigned)` : ''}`,
    );
  });
}

/** Starts the agent in a new pane, and gives its variables. The row says so first, so that no agent ever runs without one. */
export async function launch(
  context: Context,
  adapter: LoadedAdapter,
  row: Session,
  opening: Opening,
): Promise<Environment> {
  const variables = variablesOf(context, row.settings);
  const usersEnv = row.worker ? withoutTokens(context.env) : context.env;
  const ownEnv = withAccount({ ...usersEnv, ...variables }, row);
  const program = await requireProgram({ env: ownEnv }, adapter);
  const address = await addressFor(context, toStoredForm(row.settings).host);
  // A server that has lost its socket gets it back here, before a second one could take its place.
  const neighbours = context.registry.sessions
    .active()
    .filter(({ launch }) => launch?.pane && launch.address.socket === address.socket);
  const [doubt] = (await locateAll(context, neighbours)).flatMap((presence) =>
    presence.is === 'unknown' ? presence.error : [],
  );
  if (doubt) throw doubt;
  const id = randomHex(8);
  const { name } = row;
  const { cwd, home, args, env, setup, isolation, openSandbox } = await describe(
    context,
    adapter,
    row,
    opening,
    {
      MAM_WORKSPACE: context.paths.workspace,
      MAM_SESSION: name,
      // The one that `recordLaunch` will give it, since the caller holds the session's lock.
      MAM_GENERATION: `${row.intent === 'create' ? row.generation : context.registry.sessions.lastGeneration(name) + 1}`,
      [launchVariable]: id,
    },
    ownEnv,
  );
  const record: LaunchRecord = {
    id,
    startedAt: context.clock.now(),
    workspace: context.paths.workspace,
    // It holds the environment for a moment, so it stays out of the checkout.
    script: join(runtimeDir(context.env), `${id}.sh`),
    allowMam: row.settings.allowMam,
    settings: row.settings,
    place: context.processes.place,
    address,
    pane: null,
    process: null,
    pids: null,
    expected: opening.resume ? opening.id : null,
    openedInstead: null,
  };
  recordLaunch(context, row, opening, {
    launch: record,
    isolation,
    agent: row.agent,
    settings: row.settings,
    realHome: row.realHome,
    homeEnv: row.homeEnv,
    descendants: [],
  });
  await applySetup(context, adapter, { cwd, home, env: ownEnv }, setup);
  // It bears the launch's mark, so whatever ends the launch ends it too.
  await openSandbox?.();

  // The account counts as the user's own, so that a colleague which this session creates gets it too. Its variables do not.
  const changes = Object.fromEntries(Object.keys(variables).map((variable) => [variable, ownEnv[variable]]));
  const paneEnv = paneEnvironment(withAccount(usersEnv, row), { ...changes, ...env });
  // It holds the user's values of what the launch has changed, which may be secret, and a worker starts no session.
  if (row.worker) delete paneEnv[outerVariable];
  writeLaunchScript(record.script, cwd, paneEnv, [program, ...args]);
  await (await context.machine.openHost(address)).start({ launchId: id, name, script: record.script, cwd });
  return paneEnv;
}
