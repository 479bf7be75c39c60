import type { Database } from '../platform/sqlite.js';
import { noteChangesOf } from './format-2.js';
import { convertLoops } from './format-4-loops.js';

const tables = `
DROP TRIGGER IF EXISTS fence_INSERT;
DROP TRIGGER IF EXISTS fence_UPDATE;
DELETE FROM facts WHERE name = 'monitor';
DELETE FROM unsaved WHERE tableName IN ('attempts', 'stepAttempts', 'loopOrder');

-- A launch that has no settings of its own has had none changed since it began.
UPDATE sessions SET launch = json_set(launch, '$.settings', json_set(json(settings), '$.host', settings ->> '$.host.kind',
  '$.herdrSession', settings ->> '$.host.herdrSession', '$.herdrWorkspace', settings ->> '$.host.herdrWorkspace'))
  WHERE launch IS NOT NULL AND launch -> 'settings' IS NULL;

CREATE TABLE runs (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  since INTEGER NOT NULL UNIQUE,
  until INTEGER,
  maxTokens INTEGER,
  maxTaskTokens INTEGER,
  maxCost REAL,
  tokens INTEGER NOT NULL,
  cost REAL NOT NULL DEFAULT 0,
  learned TEXT,
  ownUsage TEXT,
  flakes TEXT,
  sources TEXT NOT NULL,
  endedAt INTEGER
) STRICT;
INSERT INTO runs (since, until, maxTokens, maxTaskTokens, tokens, sources, endedAt)
  SELECT value ->> 'since', value ->> 'until', value ->> 'maxTokens', value ->> 'maxTaskTokens', value ->> 'tokens',
    value -> 'sources', value ->> 'endedAt' FROM facts WHERE name = 'run';
DELETE FROM facts WHERE name = 'run';

CREATE TABLE plans (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  source TEXT NOT NULL UNIQUE,
  goal TEXT NOT NULL,
  criteria TEXT NOT NULL,
  ofLoops TEXT NOT NULL,
  run INTEGER NOT NULL,
  hold TEXT,
  isDue INTEGER NOT NULL DEFAULT 0,
  acceptance TEXT,
  fixRounds INTEGER NOT NULL DEFAULT 0,
  verdict TEXT
) STRICT;

CREATE TABLE evidence (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  loop TEXT REFERENCES loops (id) ON DELETE CASCADE,
  round INTEGER NOT NULL,
  revision INTEGER NOT NULL,
  gate TEXT NOT NULL,
  tree TEXT,
  inputs TEXT NOT NULL,
  passed INTEGER NOT NULL,
  detail TEXT,
  at INTEGER NOT NULL
) STRICT;
CREATE INDEX evidence_of_loop ON evidence (loop, seq);
CREATE INDEX evidence_on_tree ON evidence (tree, seq);
CREATE INDEX flakes ON evidence (at) WHERE detail ->> '$.result.flaky';

CREATE TABLE loopDependencies (
  loop TEXT NOT NULL REFERENCES loops (id) ON DELETE CASCADE,
  awaited TEXT NOT NULL,
  PRIMARY KEY (loop, awaited)
) STRICT;
INSERT INTO loopDependencies SELECT * FROM loopOrder ORDER BY rowid;
DROP TABLE loopOrder;
CREATE INDEX loops_after ON loopDependencies (awaited);`;

const outcome = `CASE WHEN state = 'interrupted' THEN coalesce(cause, 'removed') ELSE coalesce(cause, state) END`;

/** Format 3 kept a job's latest attempt in its row, the earlier ones in one table, and copies of a loop's in another. */
const attempts = `
CREATE TABLE allAttempts (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  job TEXT,
  session TEXT,
  generation INTEGER,
  agent TEXT,
  worker TEXT,
  startedAt INTEGER NOT NULL,
  endedAt INTEGER,
  outcome TEXT,
  report TEXT,
  inputTokens INTEGER,
  outputTokens INTEGER,
  cachedTokens INTEGER,
  cost REAL,
  model TEXT,
  watch TEXT NOT NULL DEFAULT '{}',
  loop TEXT REFERENCES loops (id) ON DELETE CASCADE,
  round INTEGER,
  seat TEXT,
  asked TEXT,
  revision INTEGER NOT NULL DEFAULT 0,
  tree TEXT,
  inputs TEXT
) STRICT;
INSERT INTO allAttempts (seq, job, session, agent, worker, startedAt, endedAt, outcome, report, inputTokens, outputTokens,
    watch, loop, round, seat, tree, generation)
  SELECT seq, job, session, agent, worker, startedAt, endedAt, outcome, report, inputTokens, outputTokens, watch, loop, round, seat, tree,
    coalesce((SELECT generation FROM attempts AS a WHERE a.job = s.job AND a.startedAt = s.startedAt), (SELECT generation FROM jobs WHERE id = s.job))
  FROM stepAttempts AS s;
INSERT INTO allAttempts (job, session, generation, startedAt, endedAt, outcome, report)
  SELECT job, session, generation, startedAt, endedAt, outcome, result FROM (
    SELECT job, number, session, generation, startedAt, endedAt, ${outcome} AS outcome, result FROM attempts
    UNION ALL SELECT id, 1e9, target, generation, coalesce(offeredAt, createdAt), endedAt, iif(isOpen, NULL, ${outcome}), result FROM jobs)
  WHERE job NOT IN (SELECT job FROM stepAttempts WHERE job IS NOT NULL) ORDER BY job, number;
DROP TABLE attempts;
DROP TABLE stepAttempts;
ALTER TABLE allAttempts RENAME TO attempts;
CREATE INDEX attempts_of_loop ON attempts (loop, seq) WHERE loop IS NOT NULL;
CREATE INDEX attempts_at_job ON attempts (job, seq) WHERE job IS NOT NULL;
CREATE INDEX attempts_of_session ON attempts (session, seq) WHERE session IS NOT NULL;
CREATE TRIGGER attempts_go_with_their_job AFTER DELETE ON jobs BEGIN DELETE FROM attempts WHERE job = OLD.id AND loop IS NULL; END;
${['result', 'verdict', 'offeredAt', 'round', 'seat'].map((column) => `ALTER TABLE jobs DROP COLUMN ${column};`).join('\n')}`;

const newColumns = `
${['ready_loops', 'ready_loops_with_room', 'loops_by_key', 'untidy_loops'].map((index) => `DROP INDEX ${index};`).join('\n')}
ALTER TABLE loops RENAME COLUMN setup TO policy;
ALTER TABLE loops RENAME COLUMN known TO work;
ALTER TABLE loops RENAME COLUMN notes TO revisions;
ALTER TABLE loops ADD COLUMN given TEXT NOT NULL DEFAULT '{}';
ALTER TABLE loops ADD COLUMN folder TEXT NOT NULL DEFAULT '';
ALTER TABLE loops ADD COLUMN branch TEXT;
ALTER TABLE loops ADD COLUMN undoes TEXT;
ALTER TABLE loops ADD COLUMN kind TEXT NOT NULL DEFAULT 'task';
ALTER TABLE loops ADD COLUMN planId INTEGER;
ALTER TABLE loops ADD COLUMN headings TEXT NOT NULL DEFAULT '[]';
ALTER TABLE loops ADD COLUMN output TEXT;
ALTER TABLE loops ADD COLUMN publishing TEXT;
ALTER TABLE loops ADD COLUMN result TEXT;
ALTER TABLE loops ADD COLUMN turn TEXT;
ALTER TABLE loops ADD COLUMN slots INTEGER NOT NULL DEFAULT 0;
ALTER TABLE loops ADD COLUMN position INTEGER NOT NULL DEFAULT 0;
ALTER TABLE loops ADD COLUMN isDiscarded INTEGER NOT NULL DEFAULT 0;
ALTER TABLE loops ADD COLUMN isPastBudget INTEGER NOT NULL DEFAULT 0;`;

const lastTouches = `
ALTER TABLE loops DROP COLUMN sandbox;
CREATE UNIQUE INDEX loops_by_key ON loops (key) WHERE key IS NOT NULL AND state <> 'cancelled' AND outcome IS NOT 'reverted';
CREATE INDEX all_loops_by_key ON loops (key, seq) WHERE key IS NOT NULL;
CREATE INDEX ready_loops ON loops (lane, hasBegun DESC, priority DESC, position) WHERE state = 'queued' AND isReady;
CREATE INDEX ready_loops_with_room ON loops (lane, hasBegun DESC, priority DESC, position)
  WHERE state = 'queued' AND isReady AND (hasBegun OR policy ->> 'pr' IS NOT 1);
CREATE INDEX loops_to_tidy ON loops (seq) WHERE NOT isTidy;
CREATE INDEX loops_of_plan ON loops (planId, kind, state) WHERE planId IS NOT NULL;
CREATE INDEX loops_that_undo ON loops (undoes) WHERE undoes IS NOT NULL;
${['attempts', 'evidence', 'runs', 'plans', 'loopDependencies'].map((table) => noteChangesOf(table)).join('')}`;

/** Adds revisions, evidence, runs and plans, and keeps every attempt in one table. */
export function format4(database: Database): void {
  database.exec([tables, attempts, newColumns].join('\n'));
  convertLoops(database);
  database.exec(lastTouches);
}
