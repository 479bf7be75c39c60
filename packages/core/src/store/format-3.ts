const worktrees = `
ALTER TABLE worktrees ADD COLUMN madeBySetup TEXT NOT NULL DEFAULT '{}';
ALTER TABLE worktrees ADD COLUMN unlanded TEXT;
ALTER TABLE worktrees ADD COLUMN keptFor TEXT;
UPDATE worktrees SET unlanded = (
  SELECT iif(rounds ->> '$[#-1].outcome' IS 'merged', NULL, json_object('loop', id, 'since', createdAt))
  FROM loops WHERE setup ->> '$.worktree.branch' = worktrees.branch ORDER BY seq DESC LIMIT 1);`;

const loops = `
ALTER TABLE loops ADD COLUMN cause TEXT;
ALTER TABLE loops ADD COLUMN wakeAt INTEGER;
ALTER TABLE loops ADD COLUMN waitingSince INTEGER;
ALTER TABLE loops ADD COLUMN passedAt INTEGER;
ALTER TABLE loops ADD COLUMN retries INTEGER NOT NULL DEFAULT 0;
ALTER TABLE loops ADD COLUMN known TEXT NOT NULL DEFAULT '{}';
UPDATE loops SET
  cause = iif(state = 'needs-person', iif(step = 'begin', 'rounds', 'error'), NULL),
  passedAt = iif(step = 'merge', createdAt, NULL),
  known = json_patch('{}', iif(setup ->> 'worktree' IS NULL,
    json_object('origin', setup ->> 'startTree', 'from', setup ->> 'startTree'),
    json_object('origin', rounds ->> '$[0].from'))),
  setup = json_set(json_remove(setup, '$.startTree'), '$.hooks', json('true'), '$.protect', json('[]'), '$.allow', json('[]'),
    '$.setup', (SELECT settings ->> 'setup' FROM sessions WHERE name = loops.setup ->> 'builder'));`;

/** Adds what a loop waits for and has learnt, and what in a worktree is work. */
export const format3 = [worktrees, loops].join('\n');
