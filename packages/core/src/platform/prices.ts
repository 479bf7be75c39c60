import { ANTHROPIC_MODELS } from '@earendil-works/pi-ai/providers/anthropic.models';
import { DEEPSEEK_MODELS } from '@earendil-works/pi-ai/providers/deepseek.models';
import { GOOGLE_MODELS } from '@earendil-works/pi-ai/providers/google.models';
import { MISTRAL_MODELS } from '@earendil-works/pi-ai/providers/mistral.models';
import { MOONSHOTAI_MODELS } from '@earendil-works/pi-ai/providers/moonshotai.models';
import { OPENAI_MODELS } from '@earendil-works/pi-ai/providers/openai.models';
import { XAI_MODELS } from '@earendil-works/pi-ai/providers/xai.models';

// The table of list prices is large, so this is loaded on demand.

/** Dollars for a million tokens, as the user's configuration has them. */
export interface Price {
  input: number;
  output: number;
  cached?: number;
  'cache-write'?: number;
}

/** The tokens of one request. `input` includes those that were read from the cache and written to it. */
export type Request = Record<'input' | 'cached' | 'written' | 'output', number>;

type Rates = Record<'input' | 'output' | 'cacheRead' | 'cacheWrite', number>;

const listed = new Map<string, { cost: Rates & { tiers?: readonly (Rates & { inputTokensAbove: number })[] } }>(
  [
    ANTHROPIC_MODELS,
    DEEPSEEK_MODELS,
    GOOGLE_MODELS,
    MISTRAL_MODELS,
    MOONSHOTAI_MODELS,
    OPENAI_MODELS,
    XAI_MODELS,
  ].flatMap((models) => Object.entries(models)),
);

function listPrice(name: string, input: number): Price | undefined {
  const { cost } = listed.get(name) ?? listed.get(name.replace(/-\d{4}-?\d\d-?\d\d$|\[\w+\]$/, '')) ?? {};
  const rates = cost?.tiers?.findLast(({ inputTokensAbove }) => input > inputTokensAbove) ?? cost;
  // The table has 0 where a provider has no rate of its own for its cache.
  return rates && { ...rates, cached: rates.cacheRead || undefined, 'cache-write': rates.cacheWrite || undefined };
}

/** In dollars, unless the model is unknown. A gateway puts the provider before a model's name. */
export function costOf({ input, cached, written, output }: Request, model: string, own: Record<string, Price>) {
  const name = model.split('/').at(-1) as string;
  const price =
    [model, name].map((it) => (Object.hasOwn(own, it) ? own[it] : undefined)).find(Boolean) ?? listPrice(name, input);
  if (!price) return undefined;
  const ofCache = cached * (price.cached ?? price.input) + written * (price['cache-write'] ?? price.input);
  return ((input - cached - written) * price.input + ofCache + output * price.output) / 1e6;
}
