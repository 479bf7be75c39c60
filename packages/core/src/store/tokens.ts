/** What something has used, from the agents' own records. A count that none has recorded is `null`. */
export interface Tokens {
  inputTokens: number | null;
  outputTokens: number | null;
  /** The part of `inputTokens` that was read from a cache. */
  cachedTokens: number | null;
  /** In dollars at list prices. `null` if some of the tokens have no price. */
  cost: number | null;
}

/** The same for a whole conversation, of which `unpriced` tokens are not in `cost`. */
export interface Totals extends Omit<Tokens, 'cost'> {
  conversation: string;
  cost?: number;
  unpriced?: number;
}

/** What a budget counts. */
export const inAndOut = ({ inputTokens, outputTokens }: Tokens) => (inputTokens ?? 0) + (outputTokens ?? 0);

/** Without the errors of binary fractions. */
const rounded = (dollars: number) => Math.round(dollars * 1e9) / 1e9;

export function sumOfTokens(parts: readonly Tokens[]): Tokens {
  const total = (field: keyof Tokens) =>
    parts.reduce<number | null>((sum, it) => (typeof it[field] === 'number' ? (sum ?? 0) + it[field] : sum), null);
  const cost = parts.some((it) => inAndOut(it) > 0 && typeof it.cost !== 'number') ? null : total('cost');
  return {
    ...{ inputTokens: total('inputTokens'), outputTokens: total('outputTokens'), cachedTokens: total('cachedTokens') },
    cost: cost && rounded(cost),
  };
}

/** What has been used since `earlier`, which counts only if it is of the same conversation. */
export function tokensSince(now: Totals, earlier?: Totals): Tokens {
  const before = earlier?.conversation === now.conversation ? earlier : undefined;
  const added = (field: Exclude<keyof Totals, 'conversation'>) =>
    typeof now[field] === 'number' ? Math.max(0, now[field] - (before?.[field] ?? 0)) : null;
  return {
    ...{ inputTokens: added('inputTokens'), outputTokens: added('outputTokens'), cachedTokens: added('cachedTokens') },
    cost: added('unpriced') === 0 && now.inputTokens !== null ? rounded(added('cost') ?? 0) : null,
  };
}

export type ModelTokens = Tokens & { model: string | null };

/** One sum for each model, the most used first. */
export function sumsByModel(parts: readonly ModelTokens[]): ModelTokens[] {
  const used = parts.filter((it) => inAndOut(it) > 0);
  return [...new Set(used.map(({ model }) => model))]
    .map((model) => ({ model, ...sumOfTokens(used.filter((it) => it.model === model)) }))
    .sort((a, b) => inAndOut(b) - inAndOut(a));
}
