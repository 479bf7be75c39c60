/** What a loop is started with, by flags or under `loop:` in mam.yaml. */
export interface LoopChoices {
  builder?: string;
  reviewers?: string[];
  planner?: string;
  /** A shell command that each tree must pass. Only the operator can give it. */
  check?: string;
  /** Seconds. */
  checkTimeout?: number;
  rounds?: number;
  merge?: boolean;
  /** Added to what mam tells the agent at each step. */
  instructions?: { plan?: string; build?: string; review?: string };
}
