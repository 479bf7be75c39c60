import { MamError } from '../platform/errors.js';
import { randomHex } from '../platform/hashes.js';
import type { Loop, LoopState, Source } from './loop-row.js';
import { membersOfLoop } from './loop-row.js';
import type { Encoded, Store } from './store.js';
import { decode, inList } from './store.js';

const select = `SELECT loops.*, (SELECT json_group_array(awaited ORDER BY rowid) FROM loopDependencies WHERE loop = id) AS after FROM loops`;
const isOpen = `state IN ('queued', 'running', 'needs-person')`;
const isEnded = `state IN ('passed', 'cancelled')`;
const ready = (mayOpenPullRequest: boolean) =>
  mayOpenPullRequest
    ? `loops INDEXED BY ready_loops WHERE state = 'queued' AND isReady`
    : `loops INDEXED BY ready_loops_with_room WHERE state = 'queued' AND isReady AND (hasBegun OR policy ->> 'pr' IS NOT 1)`;

type Param = string | number | readonly string[];

export type NewLoop = Pick<
  Loop,
  | ('id' | 'key' | 'issuer' | 'source' | 'run' | 'undoes' | 'text' | 'policy' | 'given' | 'after')
  | ('folder' | 'branch' | 'priority' | 'lane' | 'namedBuilder')
> &
  Partial<Pick<Loop, 'kind' | 'planId' | 'headings' | 'output'>>;

export type LoopChanges = Partial<Omit<Loop, 'seq' | 'id' | 'after'>>;

const jsonColumns = [
  ...['policy', 'given', 'revisions', 'source', 'after', 'headings'],
  ...['work', 'rounds', 'publishing', 'turn', 'pullRequest', 'issue'],
];

export class LoopTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  unusedId(): string {
    const id = `l-${randomHex(4)}`;
    return this.find(id) ? this.unusedId() : id;
  }

  add({ after, ...loop }: NewLoop): Loop {
    this.#store.insert('loops', {
      ...loop,
      ...{ state: 'queued', isReady: 0, hasBegun: 0, isPrepared: 0 },
      step: loop.kind === 'acceptance' ? 'review' : loop.kind === 'plan' || loop.policy.planner ? 'plan' : 'build',
      maxRounds: loop.policy.rounds,
      position: (this.#store.get<Loop>('SELECT max(seq) AS seq FROM loops')?.seq ?? 0) + 1,
      createdAt: this.#store.clock.now(),
    });
    this.#await(loop.id, after);
    return this.get(loop.id);
  }

  /** Oldest first. The numbers limit how many it gives of those that have ended, and of those that are queued. */
  all({ last = -1, next = -1 }: { last?: number; next?: number } = {}): Loop[] {
    const ended = `SELECT seq FROM loops WHERE ${isEnded} ORDER BY endedAt DESC, seq DESC LIMIT ?`;
    const queued = `SELECT seq FROM loops WHERE state = 'queued' ORDER BY isReady DESC, hasBegun DESC, priority DESC, position LIMIT ?`;
    return this.#where(`state IN ('running', 'needs-person') OR seq IN (${ended}) OR seq IN (${queued})`, last, next);
  }

  inState(state: LoopState): Loop[] {
    return this.#where('state = ?', state);
  }

  waitsOfRunning(): Pick<Loop, 'cause' | 'isPersonTold'>[] {
    return this.#store.all(`SELECT cause, isPersonTold FROM loops WHERE state = 'running'`);
  }

  stateOf(id: string): LoopState | undefined {
    return this.#store.get<Loop>('SELECT state FROM loops WHERE id = ?', id)?.state;
  }

  /** Whether it runs, and its request is at this revision. */
  isRunningAt(id: string, revision: number): boolean {
    const sql = `SELECT 1 FROM loops WHERE id = ? AND state = 'running' AND json_array_length(revisions) = ?`;
    return this.#store.get(sql, id, revision) !== undefined;
  }

  /** How many of the unfinished ones there are in each state. */
  counts(): Record<'queued' | 'running' | 'needs-person', number> {
    const { passed, cancelled, ...unfinished } = this.#countByState(isOpen);
    return unfinished;
  }

  countsOfRun(run: number): Record<LoopState, number> {
    return this.#countByState(`run = ? AND (kind IN ('task', 'fix') OR ${isOpen})`, run);
  }

  ofRun(run: number): Loop[] {
    return this.#where('run = ?', run);
  }

  /** The plan of a run that has only acceptances and their fixes. */
  onlyJudgedIn(run: number): number | undefined {
    const sql = `SELECT min(planId) AS planId FROM loops WHERE run = ? HAVING min(kind IN ('acceptance', 'fix'))`;
    return this.#store.get<Loop>(sql, run)?.planId ?? undefined;
  }

  ofPlan(id: number): Loop[] {
    return this.#where('planId = ?', id);
  }

  hasOpenTasks(planId: number): boolean {
    const sql = `SELECT 1 FROM loops INDEXED BY loops_of_plan WHERE planId = ? AND kind IN ('task', 'fix') AND ${isOpen} LIMIT 1`;
    return this.#store.get(sql, planId) !== undefined;
  }

  /** Whether a loop of this run is queued or running. */
  isUnderWay(run: number): boolean {
    const sql = `SELECT 1 FROM loops INDEXED BY loops_of_run WHERE run = ? AND state IN ('queued', 'running') LIMIT 1`;
    return this.#store.get(sql, run) !== undefined;
  }

  /** The unfinished ones, and those that have ended since a time. */
  openOrEndedSince(time: number): Loop[] {
    return this.#where(`${isOpen} OR endedAt >= ?`, time);
  }

  unfinished(): Loop[] {
    return this.#where(isOpen);
  }

  unfinishedFrom(source: Source): Loop[] {
    return this.#where(`${isOpen} AND source = ?`, JSON.stringify(source));
  }

  /** Those that have been merged since a time, whatever has become of their commit. */
  mergedSince(time: number): Loop[] {
    return this.#where(`state = 'passed' AND outcome IN ('merged', 'reverted') AND endedAt >= ?`, time);
  }

  /** The keys of those from a backlog that a run has merged or answered. */
  keysMergedFrom(source: Source, run: number): string[] {
    const sql = `SELECT key FROM loops WHERE run = ? AND state = 'passed' AND outcome IN ('merged', 'answered') AND source = ?`;
    return this.#store.all<{ key: string }>(sql, run, source).map(({ key }) => key);
  }

  /** Averages over the latest `count` tasks that have passed: the milliseconds of their agents' turns and of their checks, and their cost. */
  usualTask(): { agents: number; checks: number; cost: number | null; count: number } | undefined {
    const idle = `(SELECT total((value ->> 1) - (value ->> 0)) FROM json_each(watch, '$.idle'))`;
    const sql = `SELECT avg((SELECT total(endedAt - startedAt - ${idle}) FROM attempts WHERE loop = id AND job IS NOT NULL)) AS agents,
      avg((SELECT total(detail ->> '$.result.ms') FROM evidence WHERE loop = id)) AS checks,
      avg((SELECT iif(count(cost) = count(inputTokens), sum(cost), NULL) FROM attempts WHERE loop = id)) AS cost, count(*) AS count
      FROM (SELECT id FROM loops WHERE state = 'passed' AND kind IN ('task', 'fix') ORDER BY seq DESC LIMIT 20) HAVING count(*) > 0`;
    return this.#store.get(sql);
  }

  /** Those that run and need not rest at this time. */
  dueIds(now: number): string[] {
    return this.#ids(`state = 'running' AND coalesce(wakeAt, 0) <= ?`, now);
  }

  /** Those that have business with the forge by this time. */
  forgeDueIds(time: number): string[] {
    return this.#store
      .all<Loop>('SELECT id FROM loops INDEXED BY loops_with_news WHERE forgeAt <= ?', time)
      .map(({ id }) => id);
  }

  /** How many pull requests are open, and how many more loops are on their way to one. */
  countPullRequests(): { open: number; coming: number } {
    const isOpened = `pullRequest ->> 'number' IS NOT NULL`;
    const begun = `SELECT seq FROM loops WHERE state IN ('running', 'needs-person')
      UNION ALL SELECT seq FROM loops INDEXED BY begun_loops WHERE state = 'queued' AND hasBegun`;
    const sql = `SELECT count(*) FILTER (WHERE ${isOpened}) AS open,
      count(*) FILTER (WHERE NOT ${isOpened} AND state = 'running' AND cause IS NOT 'claimed') AS coming
      FROM loops WHERE seq IN (${begun}) AND policy ->> 'pr'`;
    return this.#store.get(sql) as { open: number; coming: number };
  }

  untidyIds(): string[] {
    return this.#store.all<Loop>('SELECT id FROM loops INDEXED BY loops_to_tidy WHERE NOT isTidy').map(({ id }) => id);
  }

  /** The next lane, in the order of their names, in which a loop is ready to begin. Without a name, the first. */
  readyLaneAfter(lane?: string): string | undefined {
    return this.#store.get<Loop>(
      `SELECT lane FROM ${ready(true)} AND lane ${lane === undefined ? '>=' : '>'} ? ORDER BY lane LIMIT 1`,
      lane ?? '',
    )?.lane;
  }

  hasMoreReadyThan(count: number, lane: string): boolean {
    return this.#store.get(`SELECT 1 FROM ${ready(true)} AND lane = ? LIMIT 1 OFFSET ?`, lane, count) !== undefined;
  }

  /** Loops that have begun go before new ones. */
  firstReadyIn(lane: string, mayOpenPullRequest: boolean): string | undefined {
    return this.#store.get<Loop>(
      `SELECT id FROM ${ready(mayOpenPullRequest)} AND lane = ? ORDER BY hasBegun DESC, priority DESC, position LIMIT 1`,
      lane,
    )?.id;
  }

  inLane(lane: string, state: LoopState): Loop[] {
    return this.#where('lane = ? AND state = ?', lane, state);
  }

  /** Those that have begun, and that only a budget keeps in the queue. */
  heldIn(lane: string): Loop[] {
    return this.#where(`lane = ? AND state = 'queued' AND hasBegun AND NOT isReady`, lane);
  }

  /** Those in which this session builds. */
  builtBy(name: string, states: LoopState[]): Loop[] {
    return this.#where(`namedBuilder = ? AND state ${inList}`, name, states);
  }

  /** The unfinished ones that name this session, in whatever part. */
  withMember(name: string): Loop[] {
    return this.#where(`${isOpen} AND instr(policy, ?)`, JSON.stringify(name)).filter((loop) =>
      membersOfLoop(loop).includes(name),
    );
  }

  /** The loop that has this key now. One that is cancelled or reverted has given it up. */
  withKey(key: string): Loop | undefined {
    return this.#where(`key = ? AND state <> 'cancelled' AND outcome IS NOT 'reverted'`, key)[0];
  }

  /** The files that planning loops have left, oldest first. */
  writtenPlans(): { path: string; run: number }[] {
    return this.#store.all(
      `SELECT output AS path, run FROM loops WHERE kind = 'plan' AND state = 'passed' ORDER BY seq`,
    );
  }

  revertedWithKey(key: string): Loop | undefined {
    return this.#where(`key = ? AND outcome = 'reverted'`, key).at(-1);
  }

  /** The loop that a person means by an id or a key. */
  named(name: string): Loop {
    return this.find(name) ?? this.withKey(name) ?? this.#where('key = ?', name).at(-1) ?? this.get(name);
  }

  /** The loop that reverts this one, or has done so. */
  undoOf(id: string): Loop | undefined {
    return this.#where(`undoes = ? AND state <> 'cancelled'`, id).at(-1);
  }

  /** Those that this one comes after, unless they have landed and no undo has begun. */
  notLandedBefore(id: string): Pick<Loop, 'id' | 'state' | 'outcome'>[] {
    const sql = `SELECT id, state, outcome FROM loopDependencies CROSS JOIN loops ON id = awaited WHERE loop = ?
      AND (outcome IS NOT 'merged' OR EXISTS (SELECT 1 FROM loops AS undo WHERE undo.undoes = loops.id)) ORDER BY loopDependencies.rowid`;
    return this.#store.all(sql, id);
  }

  /** Those that come after this one, among others. */
  after(id: string): Loop[] {
    return this.#where('id IN (SELECT loop FROM loopDependencies WHERE awaited = ?)', id);
  }

  /** A loop that needs a person or a larger budget, and for which this one waits, directly or through others. */
  blockerOf(id: string): Loop | undefined {
    const awaited = `WITH RECURSIVE chain (id) AS (VALUES (?) UNION SELECT awaited FROM chain JOIN loopDependencies ON loop = chain.id
      JOIN loops ON loops.id = chain.id WHERE state = 'queued') SELECT id FROM chain`;
    const isHeld = `+state = 'queued' AND NOT isReady AND NOT EXISTS (SELECT 1 FROM loopDependencies
      JOIN loops AS other ON other.id = awaited WHERE loop = loops.id AND other.state <> 'passed')`;
    return this.#where(`id IN (${awaited}) AND (+state = 'needs-person' OR ${isHeld})`, id)[0];
  }

  setReady(id: string, isReady: boolean): void {
    this.#store.run('UPDATE loops SET isReady = NOT isReady WHERE id = ? AND isReady <> ?', id, Number(isReady));
  }

  setOrder({ id, after: before }: Loop, after: readonly string[]): void {
    if (before.join() === after.join()) return;
    this.#store.run('DELETE FROM loopDependencies WHERE loop = ?', id);
    this.#await(id, after);
  }

  stopAwaiting(id: string, awaited: readonly string[]): void {
    this.#store.run(`DELETE FROM loopDependencies WHERE loop = ? AND awaited ${inList}`, id, awaited);
  }

  find(id: string): Loop | undefined {
    return this.#where('id = ?', id)[0];
  }

  get(id: string): Loop {
    const loop = this.find(id);
    if (loop) return loop;
    throw new MamError(
      'loop-not-found',
      `There is no loop ${id} in ${this.#store.workspace}.`,
      'Give its id or its key. `mam loop list` shows the ids.',
    );
  }

  update(id: string, changes: LoopChanges): Loop {
    this.#store.update('loops', changes, 'id = ?', id);
    return this.get(id);
  }

  /** The running loops that have a turn to land on a local base, in that order. */
  inLineFor(base: string): Pick<Loop, 'id' | 'step' | 'cause' | 'turn'>[] {
    const sql = `SELECT id, step, cause, turn FROM loops WHERE state = 'running' AND turn IS NOT NULL
      AND policy ->> 'pr' IS NOT 1 AND policy ->> 'base' = ? ORDER BY turn ->> 'at', seq`;
    return this.#store
      .all<Encoded<Pick<Loop, 'id' | 'step' | 'cause' | 'turn'>, 'turn'>>(sql, base)
      .map((row) => ({ ...row, turn: decode(row.turn) }));
  }

  /** The running loops of workers, in the order in which they get slots. One that others wait for in the line comes first. */
  atWork({
    buildsFirst = false,
  } = {}): (Pick<Loop, 'id' | 'step' | 'cause' | 'slots' | 'isPrepared'> & { hasSetup: 0 | 1 })[] {
    return this.#store.all(`SELECT id, step, cause, slots, isPrepared, policy ->> 'setup' IS NOT NULL AS hasSetup
      FROM loops WHERE state = 'running' AND lane = ''
      ORDER BY turn IS NULL, turn ->> 'at', step ${buildsFirst ? '=' : '<>'} 'review', priority DESC, position`);
  }

  /** Takes the slot of each loop that has been at a step of mam's own for longer than its grace, which is a share of its last turn. */
  freeSlots(now: number, grace: { share: number; maxMs: number }): void {
    const lastTurn = `SELECT endedAt - startedAt FROM attempts WHERE loop = loops.id AND job IS NOT NULL ORDER BY seq DESC LIMIT 1`;
    const condition = `state = 'running' AND slots > 0 AND EXISTS (SELECT 1 FROM attempts
      WHERE loop = loops.id AND job IS NULL AND outcome IS NULL AND startedAt < ? - min(?, ? * coalesce((${lastTurn}), 0)))`;
    const params = [now, grace.maxMs, grace.share];
    // A write that changes nothing would still wait for the lock.
    if (this.#ids(condition, ...params).length > 0) this.#store.update('loops', { slots: 0 }, condition, ...params);
  }

  /** Those that ended before a time, and that no unfinished loop comes after. */
  prunable(before: number): Loop[] {
    const isAwaited = `EXISTS (SELECT 1 FROM loopDependencies JOIN loops AS other ON other.id = loop WHERE awaited = loops.id AND other.${isOpen})`;
    return this.#where(`${isEnded} AND isTidy AND forgeAt IS NULL AND endedAt <= ? AND NOT ${isAwaited}`, before);
  }

  /** The workers' sessions of the loops that ended before a time. */
  sessionsOfEnded(before: number): string[] {
    const sql = `SELECT name FROM sessions JOIN loops ON loops.id = worker ->> 'loop'
      WHERE worker IS NOT NULL AND status = 'stopped' AND ${isEnded} AND endedAt <= ?`;
    return this.#store.all<{ name: string }>(sql, before).map(({ name }) => name);
  }

  /** The names of their workers' sessions start with their ids, and are never used again. */
  delete(ids: readonly string[]): void {
    this.#store.run(`DELETE FROM loops WHERE id ${inList}`, ids);
    this.#store.run(`DELETE FROM loopDependencies WHERE awaited ${inList}`, ids);
    this.#store.run(`DELETE FROM generations WHERE substr(name, 1, 10) ${inList}`, ids);
  }

  #await(id: string, after: readonly string[]): void {
    for (const awaited of new Set(after)) this.#store.insert('loopDependencies', { loop: id, awaited });
  }

  #countByState(condition: string, ...params: Param[]): Record<LoopState, number> {
    const sql = `SELECT state, count(*) AS count FROM loops WHERE ${condition} GROUP BY state`;
    const rows = this.#store.all<{ state: string; count: number }>(sql, ...params);
    return {
      ...{ queued: 0, running: 0, 'needs-person': 0, passed: 0, cancelled: 0 },
      ...Object.fromEntries(rows.map(({ state, count }) => [state, count])),
    };
  }

  #ids(condition: string, ...params: Param[]): string[] {
    return this.#store.all<Loop>(`SELECT id FROM loops WHERE ${condition} ORDER BY seq`, ...params).map(({ id }) => id);
  }

  #where(condition: string, ...params: Param[]): Loop[] {
    const rows = this.#store.all<Record<string, string | null>>(`${select} WHERE ${condition} ORDER BY seq`, ...params);
    for (const row of rows) for (const column of jsonColumns) row[column] = decode(row[column] ?? null);
    return rows as unknown as Loop[];
  }
}
