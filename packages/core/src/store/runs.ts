import type { Encoded, Store } from './store.js';
import { decode } from './store.js';
import type { ModelTokens } from './tokens.js';

export interface Budget {
  until: number | null;
  maxTokens: number | null;
  maxTaskTokens: number | null;
  /** In dollars. */
  maxCost: number | null;
}

/** The loops that share a budget and a report. */
export interface Run extends Budget {
  /** When it began. Its loops name it by this. */
  since: number;
  tokens: number;
  /** In dollars, of those that have a price. */
  cost: number;
  /** The part of those that belongs to no loop, such as the preflight's. */
  ownUsage: ModelTokens[];
  /** The latest `LEARNED` lines of its loops. */
  learned: { loop: string; text: string }[];
  /** Once its check has been flaky: in which loop that was first seen, and the commit that it has been traced to. */
  flakes: { loop: string; trace?: { commit: string; subject: string; isCertain: boolean } | null } | null;
  /** What a `run` without a source reads. */
  sources: string[];
  /** Since when nothing of it can go on without a person. */
  endedAt: number | null;
}

export class RunTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Its limits hold for every loop that is in a run. */
  latest(): Run | undefined {
    const row = this.#store.get<Encoded<Run, 'sources' | 'ownUsage' | 'flakes' | 'learned'> & { seq: number }>(
      'SELECT * FROM runs ORDER BY seq DESC LIMIT 1',
    );
    if (!row) return undefined;
    const { seq, ...run } = row;
    return {
      ...run,
      flakes: decode(run.flakes),
      sources: decode(run.sources) ?? [],
      ownUsage: decode(run.ownUsage) ?? [],
      learned: decode(run.learned) ?? [],
    };
  }

  /** What the runs that have begun since a time have used outside their loops. */
  ownUsageSince(time: number): ModelTokens[] {
    const rows = this.#store.all<Encoded<Run, 'ownUsage'>>('SELECT ownUsage FROM runs WHERE since >= ?', time);
    return rows.flatMap(({ ownUsage }) => decode<ModelTokens[]>(ownUsage) ?? []);
  }

  save(run: Run): void {
    if (this.#store.update('runs', { ...run }, 'since = ?', run.since) === 0) this.#store.insert('runs', { ...run });
  }

  /** Counts tokens against the latest run, if this loop is in one. */
  charge(loop: string, tokens: number, cost: number): void {
    const sql = `UPDATE runs SET tokens = tokens + ?, cost = cost + ? WHERE seq = (SELECT max(seq) FROM runs)
      AND (SELECT run FROM loops WHERE id = ?) IS NOT NULL`;
    this.#store.run(sql, tokens, cost, loop);
  }
}
