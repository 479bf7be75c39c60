import { noteChangesOf } from './format-2.js';

const leftovers = `
DROP VIEW history;
DROP VIEW alerts;
DELETE FROM facts WHERE name IN ('leadingMonitor', 'notified');`;

/** Rows that the first release wrote get the fields that have been added since. */
const sessions = `
ALTER TABLE sessions ADD COLUMN worker TEXT;
CREATE INDEX sessions_of_loop ON sessions (worker ->> 'loop') WHERE worker IS NOT NULL;
CREATE INDEX active_sessions ON sessions (name) WHERE status = 'running' OR intent IS NOT NULL;
UPDATE sessions SET settings = json_insert(settings,
  '$.role', NULL, '$.cwd', '.', '$.worktree', NULL, '$.setup', NULL, '$.sharedHome', json('false'), '$.home', NULL,
  '$.env', json('{}'), '$.envFile', NULL, '$.trust', json('false'), '$.allowMam', json('false'), '$.lead', json('false'),
  '$.fallback', json('[]'), '$.handoverAt', NULL, '$.host', json('{"kind":"tmux"}'), '$.args', json('[]'));
UPDATE sessions SET launch = json_insert(launch, '$.expected', NULL, '$.openedInstead', NULL) WHERE launch IS NOT NULL;
-- Such a row does not say which of its seeds are logins, so any of them may be one.
UPDATE sessions SET isolation = json_insert(isolation, '$.credentialFiles', isolation -> 'seeded',
  '$.hadHome', json(iif(json_array_length(isolation, '$.seeded') > 1, 'true', 'false'))) WHERE isolation IS NOT NULL;
-- The name of a worker's session starts with its loop's id, and is not used again once that is pruned.
DROP TRIGGER generations_stay;
CREATE TRIGGER generations_stay BEFORE DELETE ON generations WHEN OLD.name NOT GLOB 'l-????????-*'
BEGIN SELECT RAISE(ABORT, 'a generation is never forgotten'); END;
ALTER TABLE envelopes ADD COLUMN isUnseen INTEGER NOT NULL DEFAULT 0;
UPDATE envelopes SET isUnseen = 1 WHERE NOT isSettled AND reason LIKE 'its text did not show%';`;

const worktrees = `
ALTER TABLE worktrees ADD COLUMN madeBySetup TEXT NOT NULL DEFAULT '{}';
ALTER TABLE worktrees ADD COLUMN unlanded TEXT;
ALTER TABLE worktrees ADD COLUMN keptFor TEXT;
-- The first release kept no record of worktrees. It put its own beside the checkout.
INSERT OR IGNORE INTO worktrees (branch, made, state)
  SELECT settings ->> 'worktree', iif(instr(settings ->> 'cwd', '.worktrees/' || (settings ->> 'worktree')), 'the worktree', 'nothing'), 'in-use'
  FROM sessions WHERE settings ->> 'worktree' IS NOT NULL;
UPDATE worktrees SET unlanded = (
  SELECT iif(rounds ->> '$[#-1].outcome' IS 'merged', NULL, json_object('loop', id, 'since', createdAt))
  FROM loops WHERE setup ->> '$.worktree.branch' = worktrees.branch ORDER BY seq DESC LIMIT 1);`;

const causeFromResult = (session: string) => `cause = CASE
  WHEN result = ${session} || ' reached a usage limit' THEN 'limit' WHEN result = ${session} || ' died' THEN 'died'
  WHEN result = ${session} || ' was stopped' THEN 'stopped' WHEN result LIKE 'it was handed over%' THEN 'handover'
  WHEN result LIKE 'its delivery failed%' THEN 'undelivered' ELSE 'removed' END WHERE state = 'interrupted'`;

const jobs = `
ALTER TABLE jobs ADD COLUMN cause TEXT;
ALTER TABLE attempts ADD COLUMN cause TEXT;
UPDATE jobs SET ${causeFromResult('target')};
UPDATE attempts SET ${causeFromResult('session')};
UPDATE jobs SET offeredAt = createdAt WHERE offeredAt IS NULL;
ALTER TABLE jobs ADD COLUMN round INTEGER;
ALTER TABLE jobs ADD COLUMN seat TEXT;`;

const stepAttempts = `
CREATE TABLE stepAttempts (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  loop TEXT NOT NULL REFERENCES loops (id) ON DELETE CASCADE,
  round INTEGER NOT NULL,
  seat TEXT NOT NULL,
  job TEXT,
  session TEXT,
  agent TEXT,
  worker TEXT,
  tree TEXT,
  startedAt INTEGER NOT NULL,
  endedAt INTEGER,
  outcome TEXT,
  report TEXT,
  inputTokens INTEGER,
  outputTokens INTEGER,
  watch TEXT NOT NULL DEFAULT '{}'
) STRICT;
CREATE INDEX attempts_of_loop ON stepAttempts (loop, seq);
CREATE INDEX attempts_at_job ON stepAttempts (job, seq) WHERE job IS NOT NULL;
CREATE INDEX attempts_of_session ON stepAttempts (session, seq) WHERE session IS NOT NULL;
${noteChangesOf('stepAttempts')}

-- Format 2 kept the ids of a loop's jobs, and its verdicts, inside its rounds.
CREATE TEMP TABLE seats AS
  SELECT id AS loop, 0 AS round, 'plan' AS seat, planJob AS job, NULL AS tree, NULL AS judged FROM loops WHERE planJob IS NOT NULL
  UNION ALL SELECT loops.id, r.key + 1, 'build', r.value ->> 'buildJob', NULL, NULL
    FROM loops, json_each(rounds) AS r WHERE r.value ->> 'buildJob' IS NOT NULL
  UNION ALL SELECT loops.id, r.key + 1, 'review' || (v.key + 1), v.value ->> 'job', r.value ->> 'tree', v.value -> 'judged'
    FROM loops, json_each(rounds) AS r, json_each(r.value, '$.reviews') AS v;
UPDATE jobs SET round = seats.round, seat = seats.seat FROM seats WHERE seats.job = jobs.id;
INSERT INTO stepAttempts (loop, round, seat, job, session, agent, tree, startedAt, endedAt, outcome, report)
  SELECT loop, round, seat, job, session, coalesce(agent, (SELECT nullif(agent, '') FROM sessions WHERE name = session)), tree,
    startedAt, endedAt, outcome, report FROM (
    SELECT s.loop, s.round, s.seat, s.job, a.session, NULL AS agent, s.tree, a.startedAt, a.endedAt,
      coalesce(a.cause, a.state) AS outcome, a.result AS report, a.number FROM seats AS s JOIN attempts AS a ON a.job = s.job
    UNION ALL SELECT s.loop, s.round, s.seat, s.job, coalesce(s.judged ->> 'session', j.target), s.judged ->> 'agent', s.tree,
      coalesce(j.offeredAt, l.createdAt), iif(j.id IS NULL, l.createdAt, j.endedAt),
      CASE WHEN s.judged IS NOT NULL THEN s.judged ->> 'verdict' WHEN j.isOpen THEN NULL
        WHEN j.id IS NULL THEN iif(s.round < json_array_length(l.rounds) AND s.seat = 'build', 'done', 'removed')
        WHEN j.state = 'done' AND j.step = 'review' THEN coalesce(j.verdict, 'fail') ELSE coalesce(j.cause, j.state) END,
      j.result, 1e9 FROM seats AS s JOIN loops AS l ON l.id = s.loop LEFT JOIN jobs AS j ON j.id = s.job)
  ORDER BY loop, round, seat, number;
DROP TABLE seats;
ALTER TABLE jobs DROP COLUMN wasReminded;`;

const loops = `
ALTER TABLE loops ADD COLUMN key TEXT;
ALTER TABLE loops ADD COLUMN priority INTEGER NOT NULL DEFAULT 0;
ALTER TABLE loops ADD COLUMN lane TEXT NOT NULL DEFAULT '';
ALTER TABLE loops ADD COLUMN namedBuilder TEXT;
ALTER TABLE loops ADD COLUMN isReady INTEGER NOT NULL DEFAULT 1;
ALTER TABLE loops ADD COLUMN hasBegun INTEGER NOT NULL DEFAULT 1;
ALTER TABLE loops ADD COLUMN isPrepared INTEGER NOT NULL DEFAULT 1;
ALTER TABLE loops ADD COLUMN isTidy INTEGER NOT NULL DEFAULT 1;
ALTER TABLE loops ADD COLUMN outcome TEXT;
ALTER TABLE loops ADD COLUMN cause TEXT;
ALTER TABLE loops ADD COLUMN wakeAt INTEGER;
ALTER TABLE loops ADD COLUMN waitingSince INTEGER;
ALTER TABLE loops ADD COLUMN isPersonTold INTEGER NOT NULL DEFAULT 0;
ALTER TABLE loops ADD COLUMN passedAt INTEGER;
ALTER TABLE loops ADD COLUMN retries INTEGER NOT NULL DEFAULT 0;
ALTER TABLE loops ADD COLUMN sandbox TEXT;
ALTER TABLE loops ADD COLUMN source TEXT;
ALTER TABLE loops ADD COLUMN run INTEGER;
ALTER TABLE loops ADD COLUMN pullRequest TEXT;
ALTER TABLE loops ADD COLUMN issue TEXT;
ALTER TABLE loops ADD COLUMN forgeAt INTEGER;
ALTER TABLE loops ADD COLUMN notes TEXT NOT NULL DEFAULT '[]';
ALTER TABLE loops ADD COLUMN known TEXT NOT NULL DEFAULT '{}';
UPDATE loops SET
  lane = coalesce('branch ' || (setup ->> '$.worktree.branch'), 'folder ' || (setup ->> 'folder')),
  namedBuilder = setup ->> 'builder',
  outcome = iif(state = 'passed', iif(rounds ->> '$[#-1].outcome' = 'merged', 'merged', 'kept'), NULL),
  cause = iif(state = 'needs-person', iif(step = 'begin', 'rounds', iif(reason LIKE '% has not reported on %', 'no-report', 'error')), NULL),
  passedAt = iif(step = 'merge', createdAt, NULL),
  known = json_patch('{}', iif(setup ->> 'worktree' IS NULL,
    json_object('origin', setup ->> 'startTree', 'from', setup ->> 'startTree'),
    json_object('origin', rounds ->> '$[0].from'))),
  setup = json_set(json_remove(setup, '$.startTree'), '$.hooks', json('true'), '$.protect', json('[]'), '$.allow', json('[]'),
    '$.workers', json('{}'), '$.stepTimeout', 3600,
    '$.setup', (SELECT settings ->> 'setup' FROM sessions WHERE name = loops.setup ->> 'builder')),
  rounds = (SELECT json_group_array(json_remove(value, '$.buildJob', '$.reviews', '$.landing.sealed') ORDER BY key) FROM json_each(rounds));
ALTER TABLE loops DROP COLUMN planJob;
CREATE UNIQUE INDEX loops_by_key ON loops (key) WHERE key IS NOT NULL AND state <> 'cancelled';
CREATE INDEX ready_loops ON loops (lane, hasBegun DESC, priority DESC, seq) WHERE state = 'queued' AND isReady;
CREATE INDEX ready_loops_with_room ON loops (lane, hasBegun DESC, priority DESC, seq)
  WHERE state = 'queued' AND isReady AND (hasBegun OR setup ->> 'pr' IS NOT 1);
CREATE INDEX loops_with_news ON loops (forgeAt) WHERE forgeAt IS NOT NULL;
CREATE INDEX begun_loops ON loops (lane) WHERE state = 'queued' AND hasBegun;
CREATE INDEX loops_in_lane ON loops (lane, state);
CREATE INDEX loops_of_builder ON loops (namedBuilder, state) WHERE namedBuilder IS NOT NULL;
CREATE INDEX loops_of_run ON loops (run, state) WHERE run IS NOT NULL;
CREATE INDEX untidy_loops ON loops (seq) WHERE NOT isTidy;

CREATE TABLE loopOrder (
  loop TEXT NOT NULL REFERENCES loops (id) ON DELETE CASCADE,
  awaited TEXT NOT NULL,
  PRIMARY KEY (loop, awaited)
) STRICT;
CREATE INDEX loops_after ON loopOrder (awaited);
${noteChangesOf('loopOrder')}`;

/** Adds the queue, workers, a row for each attempt at a loop's step, and what in a worktree is work. */
export const format3 = [leftovers, sessions, worktrees, jobs, stepAttempts, loops].join('\n');
