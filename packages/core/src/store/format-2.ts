/** Triggers that note each changed row of a table, so that the backup need copy only those. */
export function noteChangesOf(table: string, columns = ''): string {
  const note = (row: string) => `BEGIN INSERT INTO unsaved (tableName, row) VALUES ('${table}', ${row}.rowid); END;`;
  return `
CREATE TRIGGER ${table}_inserted AFTER INSERT ON ${table} ${note('NEW')}
CREATE TRIGGER ${table}_updated AFTER UPDATE ${columns && `OF ${columns}`} ON ${table} ${note('NEW')}
CREATE TRIGGER ${table}_deleted AFTER DELETE ON ${table} ${note('OLD')}`;
}

const attemptsAndTimes = `
ALTER TABLE jobs ADD COLUMN offeredAt INTEGER;
ALTER TABLE jobs ADD COLUMN endedAt INTEGER;
CREATE INDEX open_jobs_in_order ON jobs (seq) WHERE isOpen;
CREATE INDEX ended_jobs ON jobs (coalesce(endedAt, createdAt)) WHERE NOT isOpen;
CREATE INDEX interrupted_jobs ON jobs (target, generation) WHERE state = 'interrupted';

-- A job's row is its latest attempt. These are the ones before it.
CREATE TABLE attempts (
  job TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
  number INTEGER NOT NULL,
  session TEXT,
  generation INTEGER,
  state TEXT NOT NULL,
  startedAt INTEGER NOT NULL,
  endedAt INTEGER,
  result TEXT,
  PRIMARY KEY (job, number)
) STRICT;

CREATE TABLE waits (id TEXT NOT NULL, session TEXT NOT NULL, job TEXT, target TEXT) STRICT;`;

const outbox = `
ALTER TABLE envelopes ADD COLUMN about TEXT;
ALTER TABLE envelopes ADD COLUMN wasTaken INTEGER NOT NULL DEFAULT 0;
ALTER TABLE envelopes ADD COLUMN hasFailed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX envelopes_of_session ON envelopes (session, state);
CREATE INDEX envelopes_of_job ON envelopes (job) WHERE job IS NOT NULL;
CREATE INDEX envelopes_by_age ON envelopes (createdAt) WHERE isSettled;
DROP INDEX unsettled_envelopes;
CREATE INDEX unsettled_envelopes ON envelopes (session, state, kind <> 'onboarding', seq, kind, job) WHERE NOT isSettled;`;

// The log replaces the tables history and alerts. Their rows reach it through views, which the next format drops.
const eventLog = `
ALTER TABLE sessions ADD COLUMN isInTurn INTEGER NOT NULL DEFAULT 0;

CREATE TABLE events (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  at INTEGER NOT NULL,
  event TEXT NOT NULL,
  session TEXT,
  historyKind TEXT,
  fields TEXT NOT NULL
) STRICT;
CREATE INDEX events_by_age ON events (at);
CREATE INDEX events_of_session ON events (session, seq);
CREATE INDEX history_events ON events (session, seq) WHERE historyKind IS NOT NULL;

ALTER TABLE history RENAME TO oldHistory;
CREATE VIEW history AS
SELECT seq, session, at, fields ->> 'generation' AS generation, historyKind AS kind, fields ->> 'detail' AS detail
FROM events WHERE historyKind IS NOT NULL;
CREATE TRIGGER history_is_logged INSTEAD OF INSERT ON history BEGIN
  INSERT INTO events VALUES (NEW.seq, NEW.at,
    CASE NEW.kind
      WHEN 'launched' THEN 'session-started' WHEN 'conversation' THEN 'conversation-changed'
      WHEN 'conflict' THEN 'conversation-conflict' WHEN 'refused' THEN 'command-refused'
      WHEN 'settings' THEN 'settings-changed' WHEN 'reset' THEN 'session-reset' ELSE 'session-stopped' END,
    NEW.session, NEW.kind, json_object('generation', NEW.generation, 'detail', NEW.detail));
END;
CREATE TRIGGER history_stays INSTEAD OF DELETE ON history BEGIN SELECT 0; END;
INSERT INTO history SELECT * FROM oldHistory ORDER BY seq;
DROP TABLE oldHistory;

ALTER TABLE alerts RENAME TO oldAlerts;
CREATE VIEW alerts AS SELECT NULL AS event WHERE FALSE;
CREATE TRIGGER alerts_are_logged INSTEAD OF INSERT ON alerts BEGIN
  INSERT INTO events (at, event, session, fields) VALUES (
    round(1000 * unixepoch(NEW.event ->> 'at', 'subsec')), NEW.event ->> 'event', NEW.event ->> 'session',
    json_patch(json_remove(NEW.event, '$.at', '$.event', '$.session', '$.workspace', '$.job'), json_object(
      'jobId', NEW.event ->> '$.job.id', 'state', NEW.event ->> '$.job.state',
      'from', NEW.event ->> '$.job.from', 'generation', NEW.event ->> '$.job.generation')));
END;
CREATE TRIGGER alerts_stay INSTEAD OF DELETE ON alerts BEGIN SELECT 0; END;
INSERT INTO alerts SELECT event FROM oldAlerts ORDER BY seq;
DROP TABLE oldAlerts;`;

// What a look at a pane records is not worth a write to the backup, and the next look renews it.
const lastingSessionColumns =
  'uuid, agent, settings, status, generation, createdBy, realHome, homeEnv, isolation, intent, launch, conflict, ended';

const accounts = 'ALTER TABLE sessions ADD COLUMN homeEnv TEXT; ALTER TABLE sessions ADD COLUMN descendants TEXT;';

const attention = `
  ALTER TABLE sessions ADD COLUMN attention TEXT;
  ALTER TABLE sessions ADD COLUMN dialog TEXT;
  ALTER TABLE sessions ADD COLUMN digest TEXT;
  ALTER TABLE sessions ADD COLUMN failure TEXT;
  ALTER TABLE sessions ADD COLUMN isUnread INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions ADD COLUMN isRunaway INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions ADD COLUMN personAt INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX envelopes_by_typing ON envelopes (session, typedAt);`;

const handovers = `
  ALTER TABLE sessions ADD COLUMN isJustHandedOver INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE jobs ADD COLUMN brief TEXT;
  ALTER TABLE envelopes ADD COLUMN briefOf TEXT;
  ALTER TABLE envelopes ADD COLUMN isAside INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX waiting_briefs ON envelopes (session) WHERE briefOf = session AND state = 'pending';`;

const fromTaskToMerge = `
CREATE TABLE worktrees (
  branch TEXT PRIMARY KEY,
  base TEXT,
  made TEXT NOT NULL,
  state TEXT NOT NULL,
  setups TEXT NOT NULL DEFAULT '[]'
) STRICT;

CREATE TABLE dependencies (
  job TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
  awaited TEXT NOT NULL,
  PRIMARY KEY (job, awaited)
) STRICT;
CREATE INDEX dependencies_on_job ON dependencies (awaited);
ALTER TABLE jobs ADD COLUMN isWaiting INTEGER NOT NULL DEFAULT 0;
CREATE INDEX waiting_jobs ON jobs (target) WHERE isWaiting;

CREATE TABLE loops (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  text TEXT NOT NULL,
  issuer TEXT REFERENCES sessions ON DELETE SET NULL,
  setup TEXT NOT NULL,
  state TEXT NOT NULL,
  step TEXT NOT NULL,
  reason TEXT,
  maxRounds INTEGER NOT NULL,
  planJob TEXT,
  rounds TEXT NOT NULL DEFAULT '[]',
  createdAt INTEGER NOT NULL,
  endedAt INTEGER
) STRICT;
CREATE INDEX loops_by_state ON loops (state);
ALTER TABLE jobs ADD COLUMN loop TEXT;
ALTER TABLE jobs ADD COLUMN step TEXT;
ALTER TABLE jobs ADD COLUMN verdict TEXT;
ALTER TABLE jobs ADD COLUMN wasReminded INTEGER NOT NULL DEFAULT 0;
CREATE INDEX jobs_of_loop ON jobs (loop) WHERE loop IS NOT NULL;`;

const backupJournal = `
CREATE TABLE unsaved (seq INTEGER PRIMARY KEY AUTOINCREMENT, tableName TEXT NOT NULL, row INTEGER NOT NULL) STRICT;
${noteChangesOf('sessions', lastingSessionColumns)}
${['generations', 'conversations', 'jobs', 'attempts', 'envelopes', 'events', 'resetTargets', 'worktrees', 'dependencies', 'loops'].map((table) => noteChangesOf(table)).join('')}`;

/** Adds the event log, the attempts and times of jobs, what each session needs, worktrees and loops, and what keeps the cost of a command flat. */
export const format2 = [
  attemptsAndTimes,
  outbox,
  eventLog,
  accounts,
  attention,
  handovers,
  fromTaskToMerge,
  backupJournal,
].join('\n');
