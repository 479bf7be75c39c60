export type { AgentSetup, ScratchHome } from './agent-setup.js';
export type { ModelRequest } from './model/script.js';
export { type ModelServer, startModelServer } from './model/server.js';
export { type MamOptions, type MamResult, Scratch, type ScratchOptions } from './scratch.js';
export { type RecordOptions, recordScreens } from './screens/record.js';
export { Terminal } from './terminal.js';
export { until } from './until.js';
