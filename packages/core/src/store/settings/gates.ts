import { isDeepStrictEqual } from 'node:util';
import type { LoopChoices } from './loop-choices.js';

// The choices of a loop that decide what lands, or with what rights it is made. This is the one list of them.

interface Gate<Value> {
  /** Whether `wanted` lets through what `approved` would not. `approved` is `undefined` where the operator has approved nothing. */
  weakens(wanted: Value | undefined, approved: Value | null | undefined): boolean;
  /** No agent may give it at all, so MCP does not offer it. */
  isOperators?: true;
}

const differs = (wanted: unknown, approved: unknown) => !isDeepStrictEqual(wanted ?? null, approved ?? null);

const drops = (wanted: string[] = [], approved?: string[] | null) =>
  Boolean(approved?.some((it) => !wanted.includes(it)));

/** A command or a grant. To lose it needs no approval. */
const power = {
  isOperators: true,
  weakens: (wanted: unknown, approved: unknown) => wanted !== undefined && differs(wanted, approved),
} as const;

/** To lose it would let more land. */
const safeguard = { isOperators: true, weakens: differs } as const;

export const gates = {
  check: safeguard,
  setup: power,
  hooks: power,
  prove: power,
  tests: power,
  allow: power,
  sandbox: power,
  // These say where the work and the token go.
  pr: safeguard,
  forge: power,
  forgeUrl: power,
  forgeRemote: power,
  ignoreChecks: power,
  trustBots: power,
  protect: { weakens: drops },
  reviewers: {
    weakens: (wanted, approved) => (wanted?.length === 0 && approved?.length !== 0) || drops(wanted, approved),
  },
  merge: { weakens: (wanted, approved) => wanted === true && approved !== true && approved !== undefined },
  instructions: { weakens: (wanted, approved) => approved !== undefined && differs(wanted?.review, approved?.review) },
} satisfies { [Key in keyof LoopChoices]: Gate<LoopChoices[Key]> };

export type GateKey = keyof typeof gates;

export const gateKeys = Object.keys(gates) as GateKey[];

export const weakens = (key: GateKey, wanted: unknown, approved: unknown) =>
  (gates[key] as Gate<unknown>).weakens(wanted, approved);

/** Besides gates, these are the limits of the whole queue. */
export const operatorsChoices: (keyof LoopChoices)[] = [
  ...gateKeys.filter((key) => 'isOperators' in gates[key]),
  ...(['parallel', 'parallelChecks', 'maxOpenPrs', 'prRounds'] as const),
];
