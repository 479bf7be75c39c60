import { calcPrice } from '@pydantic/genai-prices';

// The table of list prices is large, so this is loaded on demand.

/** Dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cached?: number;
  'cache-write'?: number;
}

/** The tokens of one request. `input` includes those that were read from the cache and written to it. */
export type Request = Record<'input' | 'cached' | 'written' | 'output', number>;

/** In dollars, unless the model is unknown. A gateway puts the provider before a model's name. */
export function costOf({ input, cached, written, output }: Request, model: string, own: Record<string, Price>) {
  const name = model.split('/').at(-1) as string;
  const price = [model, name].map((it) => (Object.hasOwn(own, it) ? own[it] : undefined)).find(Boolean);
  if (!price) {
    const usage = {
      input_tokens: input,
      cache_read_tokens: cached,
      cache_write_tokens: written,
      output_tokens: output,
    };
    return calcPrice(usage, name)?.total_price;
  }
  const ofCache = cached * (price.cached ?? price.input) + written * (price['cache-write'] ?? price.input);
  return ((input - cached - written) * price.input + ofCache + output * price.output) / 1e6;
}
