import type { Encoded, Store } from './store.js';
import { decode } from './store.js';

export interface CheckResult {
  tree: string;
  passed: boolean;
  /** Such as `exited with status 1`. */
  ending: string;
  /** What it printed. Of long output, the start, the lines that look like failures, and the end. */
  output: string;
  /** What has failed, if it is not the check's own command. */
  stage?: 'setup' | 'pre-commit' | 'commit-msg';
  /** The shell could not find the command. */
  isMissing?: boolean;
  /** What the sandbox has certainly refused it. */
  refusal?: string;
  isTimedOut?: boolean;
  /** It has passed, having failed on this tree before. */
  flaky?: boolean;
  ms?: number;
  /** The share of that time in which the machine's cores worked, for whatever program. */
  load?: number;
}

/** What a change touches. The lists are of paths, and are cut short. */
export interface Survey {
  size: { files: number; added: number; removed: number };
  hasCode: boolean;
  /** Some file of tests has gained a line. */
  hasNewTests: boolean;
  /** Existing tests that have lost or changed lines, or gained a mark that skips one. */
  alteredTests: string[];
  /** Tests that are deleted, have shrunk, or have gained such a mark. */
  droppedTests: string[];
  /** What defines the check. */
  definitions: string[];
  dependencies: string[];
}

/** What a change's tests show. After a hang or a setup that has failed, that is `unknown`. */
export interface Proof {
  /** The base with only the change's tests. */
  newTests: 'fail-without' | 'pass-without' | 'none' | 'unknown';
  /** The change with the base's tests. */
  oldTests: 'pass' | 'fail' | 'untouched' | 'unknown';
}

/** What each gate records besides whether it has passed. */
export interface GateDetails {
  scan: {
    objections: string[];
    isEmpty: boolean;
    survey?: Survey;
    /** The protected files that the tree changes, and a hash of what it makes of them. */
    guarded: { paths: string[]; fingerprint: string } | null;
  };
  check: {
    /** `null` if there was nothing to run. */
    result: CheckResult | null;
    /** The commit message that a `commit-msg` hook was given, and what it made of that. */
    message?: { draft: string; final: string };
    /** If the tree is a forecast that has passed, the round's own tree, which then needs no check before its review. */
    standsFor?: string;
  };
  /** The check on a commit of the base. `wasGreen` if it has passed on that tree at an earlier time. */
  base: { result: CheckResult | null; wasGreen?: boolean };
  /** `lines` has the failing lines of each, or why it is unknown. */
  proof: Proof & { lines: Partial<Record<keyof Proof, string>> };
  /** The `seq` of the attempt that has the findings. */
  review: { attempt: number };
  approval: null;
  ci: null;
}

export type Gate = keyof GateDetails;

/** A question for a gate. Its answer holds for as long as the tree and the inputs are the same. */
export interface Question<Name extends Gate = Gate> {
  gate: Name;
  /** `null` if the inputs say all that is judged. A result may still name the tree. */
  tree: string | null;
  inputs: object;
}

/** One result of a gate. A row never changes, and a later one for the same question replaces it. */
export interface Evidence<Name extends Gate = Gate> extends Question<Name> {
  /** `null` for the preflight's. */
  loop: string | null;
  at: number;
  round: number;
  /** The request's revision when the result came. */
  revision: number;
  passed: boolean;
  detail: GateDetails[Name];
}

/** A new command has no passes, and must not be looked for in the whole table. */
const recentRows = 200;

export class EvidenceTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  add<Name extends Gate>(evidence: Omit<Evidence<Name>, 'at'>): void {
    this.#store.insert('evidence', { ...evidence, at: this.#store.clock.now() });
  }

  /** Oldest first. */
  ofLoop(id: string): Evidence[] {
    return this.#where('loop = ? ORDER BY seq', id);
  }

  /** The runs of these commands on a tree, for whichever loop. Oldest first. */
  checksOf(
    tree: string,
    { check, setup }: { check: string | null; setup: string | null },
  ): Evidence<'check' | 'base'>[] {
    const sql = `tree = ? AND gate IN ('check', 'base') AND inputs ->> 'check' IS ? AND inputs ->> 'setup' IS ? ORDER BY seq`;
    return this.#where(sql, tree, check, setup) as Evidence<'check' | 'base'>[];
  }

  /** When a check has last passed, how long that took and how busy the machine was. Newest first, and only from recent rows. */
  lastPassesOf(check: string | null, count: number): { at: number; ms: number; load: number }[] {
    const sql = `SELECT at, detail ->> '$.result.ms' AS ms, detail ->> '$.result.load' AS load FROM evidence
      WHERE seq > (SELECT max(seq) FROM evidence) - ${recentRows} AND passed AND gate IN ('check', 'base')
      AND inputs ->> 'check' IS ? AND load IS NOT NULL ORDER BY seq DESC LIMIT ?`;
    return this.#store.all(sql, check, count);
  }

  /** Whether this setup has ever worked here. */
  hasSetUp(setup: string): boolean {
    return (
      this.#where(`passed AND gate IN ('check', 'base') AND inputs ->> 'setup' = ? ORDER BY seq DESC LIMIT 1`, setup)
        .length > 0
    );
  }

  hasFlakeSince(time: number): boolean {
    return (
      this.#store.get(
        `SELECT 1 FROM evidence INDEXED BY flakes WHERE detail ->> '$.result.flaky' AND at >= ?`,
        time,
      ) !== undefined
    );
  }

  #where(condition: string, ...params: (string | null)[]): Evidence[] {
    return this.#store
      .all<Encoded<Evidence, 'inputs' | 'detail'>>(`SELECT * FROM evidence WHERE ${condition}`, ...params)
      .map((row) => ({
        ...row,
        passed: Boolean(row.passed),
        inputs: decode(row.inputs) ?? {},
        detail: decode(row.detail),
      }));
  }
}
