import { createRequire, register } from 'node:module';

const contract = '@multi-agent-mux/core/adapter';
let isLent = false;

/**
 * Beside the all-in-one package, or in `MAM_ADAPTER_PATH`, an adapter may have no copy of core to import.
 * It then gets this one. The hook costs a thread, so it is registered only in that case.
 */
export function lendCoreIfMissing(adapterEntry: string): void {
  if (isLent) return;
  try {
    createRequire(adapterEntry).resolve(contract);
  } catch {
    // The bundler puts every chunk beside the entry points.
    const url = new URL('./adapter.js', import.meta.url).href;
    const hook = `export const resolve = (name, context, next) =>
      next(name === ${JSON.stringify(contract)} ? ${JSON.stringify(url)} : name, context);`;
    register(`data:text/javascript,${encodeURIComponent(hook)}`);
    isLent = true;
  }
}
