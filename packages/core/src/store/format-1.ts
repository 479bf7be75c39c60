/** The first released format. It never changes. */
export const format1 = `
-- Outlives its session, so that a generation never repeats under a name.
CREATE TABLE generations (name TEXT PRIMARY KEY, generation INTEGER NOT NULL) STRICT;

CREATE TRIGGER generations_rise BEFORE UPDATE ON generations WHEN NEW.generation <= OLD.generation
BEGIN SELECT RAISE(ABORT, 'a generation only rises'); END;
CREATE TRIGGER generations_stay BEFORE DELETE ON generations
BEGIN SELECT RAISE(ABORT, 'a generation is never forgotten'); END;

CREATE TABLE sessions (
  name TEXT PRIMARY KEY,
  uuid TEXT NOT NULL UNIQUE CHECK (length(uuid) = 36 AND uuid NOT GLOB '*[^0-9a-f-]*'),
  agent TEXT NOT NULL,
  settings TEXT NOT NULL,
  status TEXT NOT NULL CHECK (status IN ('running', 'stopped', 'external')),
  generation INTEGER NOT NULL,
  createdBy TEXT REFERENCES sessions ON DELETE SET NULL,
  createdAt INTEGER NOT NULL,
  realHome TEXT NOT NULL,
  isolation TEXT,
  intent TEXT,
  launch TEXT,
  activity TEXT,
  activitySince INTEGER NOT NULL DEFAULT 0,
  lookedAt INTEGER NOT NULL DEFAULT 0,
  noIdReason TEXT,
  conflict TEXT,
  ended TEXT,
  briefing TEXT
) STRICT;

CREATE TRIGGER sessions_start_current BEFORE INSERT ON sessions
WHEN NEW.generation IS NOT (SELECT generation FROM generations WHERE name = NEW.name)
BEGIN SELECT RAISE(ABORT, 'stale generation'); END;
CREATE TRIGGER sessions_stay_current BEFORE UPDATE OF generation ON sessions
WHEN NEW.generation IS NOT (SELECT generation FROM generations WHERE name = NEW.name)
BEGIN SELECT RAISE(ABORT, 'stale generation'); END;

-- The key is the rule "one conversation, one session".
CREATE TABLE conversations (
  agent TEXT NOT NULL,
  id TEXT NOT NULL,
  session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
  evidence TEXT NOT NULL CHECK (evidence IN ('assigned', 'process', 'receipt', 'isolated', 'manual')),
  isCurrent INTEGER NOT NULL,
  origin TEXT NOT NULL CHECK (origin IN ('born', 'unproven', 'borrowed')),
  wasStored INTEGER NOT NULL DEFAULT 0,
  recordedAt INTEGER NOT NULL,
  PRIMARY KEY (agent, id)
) STRICT;
CREATE INDEX conversations_of_session ON conversations (session);
CREATE UNIQUE INDEX one_current_conversation ON conversations (session) WHERE isCurrent;

CREATE TABLE jobs (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  key TEXT,
  text TEXT NOT NULL,
  target TEXT,
  issuer TEXT,
  state TEXT NOT NULL,
  generation INTEGER,
  paths TEXT,
  sharedCheckout TEXT NOT NULL DEFAULT '[]',
  notes TEXT NOT NULL DEFAULT '[]',
  lastWords TEXT,
  result TEXT,
  createdAt INTEGER NOT NULL,
  isOpen INTEGER GENERATED ALWAYS AS (state IN ('queued', 'delivered', 'accepted'))
) STRICT;
CREATE UNIQUE INDEX one_open_job_per_key ON jobs (key) WHERE isOpen;
CREATE UNIQUE INDEX one_job_at_a_time ON jobs (target) WHERE state IN ('delivered', 'accepted');
CREATE INDEX open_jobs ON jobs (target) WHERE isOpen;

CREATE TABLE envelopes (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
  generation INTEGER NOT NULL,
  kind TEXT NOT NULL CHECK (kind IN ('onboarding', 'message', 'job', 'reply', 'notice')),
  sender TEXT,
  job TEXT,
  text TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('pending', 'typing', 'delivered', 'unconfirmed', 'cancelled')),
  reason TEXT,
  conversation TEXT,
  cursor INTEGER NOT NULL DEFAULT 0,
  typedAt INTEGER NOT NULL DEFAULT 0,
  reply TEXT,
  replyError TEXT,
  isSettled INTEGER NOT NULL DEFAULT 0,
  createdAt INTEGER NOT NULL
) STRICT;
CREATE INDEX unsettled_envelopes ON envelopes (session, seq) WHERE NOT isSettled;

CREATE TRIGGER envelopes_are_current BEFORE INSERT ON envelopes
WHEN NEW.generation IS NOT (SELECT generation FROM sessions WHERE name = NEW.session)
BEGIN SELECT RAISE(ABORT, 'stale generation'); END;
CREATE TRIGGER envelopes_are_typed_once BEFORE UPDATE OF state ON envelopes
WHEN NEW.state = 'typing' AND (
  OLD.state <> 'pending' OR NEW.generation IS NOT (SELECT generation FROM sessions WHERE name = NEW.session))
BEGIN SELECT RAISE(ABORT, 'only a pending envelope of the current generation can be claimed'); END;

CREATE TABLE history (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
  at INTEGER NOT NULL,
  generation INTEGER NOT NULL,
  kind TEXT NOT NULL,
  detail TEXT NOT NULL
) STRICT;
CREATE INDEX history_of_session ON history (session, seq);

CREATE TABLE resetTargets (name TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE, plan TEXT NOT NULL) STRICT;
CREATE TABLE holds (id TEXT PRIMARY KEY, reason TEXT NOT NULL, process TEXT) STRICT;
CREATE TABLE alerts (seq INTEGER PRIMARY KEY AUTOINCREMENT, event TEXT NOT NULL) STRICT;
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
`;
