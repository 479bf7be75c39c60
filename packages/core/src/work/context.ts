import type { Context } from '../sessions/context/context.js';
import type { Registry } from '../store/registry.js';

/** A context that also reaches the tables of jobs and loops. */
export type WorkContext = Context<Registry>;
