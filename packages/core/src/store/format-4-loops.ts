import type { Database } from '../platform/sqlite.js';

// Turns the loops of format 3, which had flags for what had passed, into requests and evidence. Like every released
// migration, it must not follow later changes to the engine, so it spells out the shapes of both formats.

type Json = Record<string, unknown>;
type Check = { tree: string; passed: boolean };

interface OldSetup extends Json {
  builder: string;
  planner: string | null;
  reviewers: string[];
  check: string | null;
  setup: string | null;
  instructions: { review?: string };
  folder: string;
  worktree: { branch: string; base: string } | null;
}

interface OldRound extends Json {
  from?: string;
  tree?: string;
  check?: Check;
  mergeCheck?: Check;
  objections?: string[];
  proof?: { tree: string; message: string };
  landing?: { commit: string };
  isPushed?: boolean;
}

interface OldKnown extends Json {
  approved?: string;
  staleRounds?: number;
  staleAttempts?: number;
}

interface OldAttempt {
  seq: number;
  round: number;
  seat: string;
  tree: string | null;
  outcome: string | null;
  jobText: string | null;
}

const parse = <T = Json>(text: unknown): T => JSON.parse(String(text ?? 'null'));

const policyOf = ({ folder, worktree, ...setup }: OldSetup, sandbox: unknown, base = worktree?.base ?? null) => ({
  ...{ pr: false, prRounds: 5, prove: true, tests: [], ...setup },
  ...{ sandbox, base },
});

/** Format 3 did not say which choices were flags. A command that the operator has approved in mam.yaml is taken to be from there. */
function givenOf(policy: Json, approved: Json): Json {
  const { workers, forge, sandbox, check, setup, planner, base, prove, tests, ...choices } = policy;
  const unlessApproved = (key: string, value: unknown) =>
    value === (approved[`loop.${key}`] ?? null) ? undefined : (value ?? '');
  return {
    ...{ ...choices, planner: planner ?? '', base: base ?? undefined, sandbox: sandbox ? undefined : false },
    ...{ check: unlessApproved('check', check), setup: unlessApproved('setup', setup) },
  };
}

function convertLoop(database: Database, row: Json, approvedCommands: Json): void {
  const write = (sql: string, ...values: unknown[]) =>
    database
      .prepare(sql)
      .run(...values.map((it) => (it && typeof it === 'object' ? JSON.stringify(it) : (it ?? null))));
  const [setup, rounds, notes] = [
    parse<OldSetup>(row.policy),
    parse<OldRound[]>(row.rounds),
    parse<string[]>(row.revisions),
  ];
  const { approved, staleRounds, staleAttempts, bases, isDiscarded, isPastBudget, ...work } = parse<OldKnown>(row.work);
  const policy = policyOf(setup, parse(row.sandbox));
  const revisions = [
    ...notes.map((detail) => ({ kind: 'note', at: row.createdAt, detail })),
    ...(staleRounds === undefined ? [] : [{ kind: 'continue', at: row.createdAt, detail: '' }]),
  ];
  const revisionOfRound = (index: number) => (index < (staleRounds ?? 0) ? notes.length : revisions.length);
  const addEvidence = (index: number, gate: string, tree: unknown, inputs: Json, passed: boolean, detail: unknown) =>
    write(
      'INSERT INTO evidence (loop, round, revision, gate, tree, inputs, passed, detail, at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
      ...[row.id, index + 1, revisionOfRound(index), gate, tree, inputs, Number(passed), detail, row.createdAt],
    );

  const commands = { check: setup.check, setup: setup.setup, hooks: setup.hooks };
  for (const [index, { tree, objections, check, mergeCheck }] of rounds.entries()) {
    // Its inputs match no question, so it only keeps the words. A tree that goes on is scanned again.
    if (objections) addEvidence(index, 'scan', tree, {}, false, { objections, isEmpty: false, guarded: null });
    for (const result of [check, mergeCheck])
      if (result) addEvidence(index, 'check', result.tree, commands, result.passed, { result });
  }
  if (approved) addEvidence(rounds.length - 1, 'approval', null, { fingerprint: approved }, true, null);

  const sql =
    'SELECT attempts.*, (SELECT text FROM jobs WHERE id = job) AS jobText FROM attempts WHERE loop = ? ORDER BY seq';
  for (const { seq, round, seat, tree, outcome, jobText } of database.prepare(sql).all(row.id) as OldAttempt[]) {
    // Format 3 could accept a note that never reached the agent.
    const unheard = notes.findIndex((note) => jobText?.includes(note.trim()) === false);
    const revision = unheard >= 0 ? unheard : seq > (staleAttempts ?? 0) ? revisions.length : notes.length;
    const reviewer = seat.startsWith('review') ? setup.reviewers[Number(seat.slice(6)) - 1] : undefined;
    const inputs = reviewer && {
      ...{ from: rounds[round - 1]?.from, reviewer },
      ...{ brief: Math.min(revision, notes.length), instructions: setup.instructions.review ?? null },
    };
    const asked = reviewer ?? (seat === 'build' ? setup.builder : seat === 'plan' ? setup.planner : null);
    write('UPDATE attempts SET revision = ?, asked = ?, inputs = ? WHERE seq = ?', revision, asked, inputs, seq);
    if (inputs && (outcome === 'pass' || outcome === 'fail'))
      addEvidence(round - 1, 'review', tree, inputs, outcome === 'pass', { attempt: seq });
  }

  const last = rounds.at(-1);
  const commit = last?.landing?.commit;
  const isLanding = commit && row.state !== 'passed' && row.state !== 'cancelled' && !last?.isPushed && !last?.outcome;
  const { message, green, ...pullRequest } = parse(row.pullRequest) ?? {};
  const isBuilt = database.prepare(`SELECT 1 FROM attempts WHERE loop = ? AND round = ? AND seat = 'build'`);
  const changes = {
    ...{ policy, given: givenOf(policy, approvedCommands), revisions, position: row.seq },
    ...{ folder: setup.folder, branch: setup.worktree?.branch, step: row.step === 'begin' ? 'build' : row.step },
    ...{ isDiscarded: Number(Boolean(isDiscarded)), isPastBudget: Number(Boolean(isPastBudget)) },
    // After a conflict mam has rewritten the folder, and a builder at work has changed it.
    work: { ...work, tree: last?.isFree ? undefined : last?.tree },
    rounds: rounds.map(({ check, mergeCheck, objections, proof, landing, isPushed, ...round }, index) => ({
      ...round,
      revision: revisionOfRound(index),
      hasNoBuild: !isBuilt.get(row.id, index + 1) && (index < rounds.length - 1 || row.step !== 'build'),
      pushed: isPushed ? (landing?.commit ?? pullRequest.head) : undefined,
    })),
    // It takes its turn anew.
    passedAt: null,
    slots: Number(row.state === 'running' && row.lane === '' && row.step !== 'check' && row.step !== 'merge'),
    publishing: isLanding ? { kind: policy.pr ? 'push' : 'merge', commit } : null,
    result: row.state === 'passed' ? commit : null,
    pullRequest: row.pullRequest ? { ...pullRequest, branch: setup.worktree?.branch } : null,
  };
  const assignments = Object.keys(changes).map((column) => `${column} = ?`);
  write(`UPDATE loops SET ${assignments} WHERE id = ?`, ...Object.values(changes), row.id);
}

export function convertLoops(database: Database): void {
  const fact = (name: string) => parse(database.prepare('SELECT value FROM facts WHERE name = ?').pluck().get(name));
  const approved = fact('approvedCommands') ?? {};
  for (const row of database.prepare('SELECT * FROM loops').all() as Json[]) convertLoop(database, row, approved);

  // `run --follow` keeps the policy that later issues get.
  const { setup, sandbox, base, ...following } = fact('follow') ?? {};
  if (!setup) return;
  const policy = policyOf(setup as OldSetup, sandbox, base as string);
  database
    .prepare(`UPDATE facts SET value = ? WHERE name = 'follow'`)
    .run(JSON.stringify({ ...following, policy, given: givenOf(policy, approved) }));
}
