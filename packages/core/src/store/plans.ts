import type { Loop, Policy, Source } from './loop-row.js';
import type { LoopChoices } from './settings/loop-choices.js';
import { decode, type Store } from './store.js';

/** What the acceptance has found of one criterion. `manual` means that only a person can try it. */
export interface CriterionResult {
  text: string;
  state: 'met' | 'unmet' | 'manual';
  finding: string;
}

export type Placement = Pick<Loop, 'folder' | 'branch' | 'lane' | 'namedBuilder'>;

/** What new loops are started with. */
export interface LoopPlan {
  policy: Policy;
  given: LoopChoices;
  /** Where a named builder works. */
  place?: Placement;
  /** The operator has said which remote gets the pull requests. */
  namesRemote?: boolean;
}

/** A backlog as its latest `run` has read it, and how far it has been judged as a whole. */
export interface StoredPlan {
  id: number;
  source: Source;
  goal: string;
  criteria: string[];
  /** For its acceptance and its fixes. */
  ofLoops: LoopPlan & Pick<Loop, 'issuer' | 'priority'>;
  run: number;
  /** Why its criteria are not tried until it is run again. */
  hold: string | null;
  /** One of its loops has ended since the supervisor last looked at it. */
  isDue: 0 | 1;
  /** The loop that tries its criteria now. */
  acceptance: string | null;
  fixRounds: number;
  /** The latest acceptance, and the commit that it was of. It is outdated once the plan has more work. */
  verdict: { loop: string; commit: string; results: CriterionResult[]; isOutdated?: boolean } | null;
}

export const nameOfPlan = ({ source }: Pick<StoredPlan, 'source'>) => ('path' in source ? source.path : 'stdin');

/** A plan with a criterion that only a person can try stays `open`. */
export function stateOfPlan({ verdict }: StoredPlan): 'open' | 'met' | 'unmet' {
  if (!verdict || verdict.isOutdated) return 'open';
  const has = (state: CriterionResult['state']) => verdict.results.some((it) => it.state === state);
  return has('unmet') ? 'unmet' : has('manual') ? 'open' : 'met';
}

const jsonColumns = ['source', 'criteria', 'ofLoops', 'verdict'];

export class PlanTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  add(plan: Pick<StoredPlan, 'source' | 'goal' | 'criteria' | 'ofLoops' | 'run'>): StoredPlan {
    this.#store.insert('plans', plan);
    return this.ofSource(plan.source) as StoredPlan;
  }

  all(): StoredPlan[] {
    return this.#where('1');
  }

  due(): StoredPlan[] {
    return this.#where('isDue');
  }

  find(id: number | null): StoredPlan | undefined {
    return id === null ? undefined : this.#where('id = ?', id)[0];
  }

  ofSource(source: Source): StoredPlan | undefined {
    return this.#where('source = ?', JSON.stringify(source))[0];
  }

  update(id: number, changes: Partial<StoredPlan>): void {
    this.#store.update('plans', changes, 'id = ?', id);
  }

  deleteUnused(): void {
    this.#store.run('DELETE FROM plans WHERE NOT isDue AND NOT EXISTS (SELECT 1 FROM loops WHERE planId = plans.id)');
  }

  #where(condition: string, ...params: (string | number)[]): StoredPlan[] {
    const rows = this.#store.all<Record<string, string | null>>(
      `SELECT * FROM plans WHERE ${condition} ORDER BY id`,
      ...params,
    );
    for (const row of rows) for (const column of jsonColumns) row[column] = decode(row[column] ?? null);
    return rows as unknown as StoredPlan[];
  }
}
