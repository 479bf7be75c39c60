export { MamError } from '../errors.js';
export { BaseAgentAdapter, uuidPattern } from './base-agent-adapter.js';
export type * from './contract.js';
export { queryDatabase } from './database.js';
export type { Lenient } from './files.js';
export { fileSize, findPaths, linksTo, parseJson, readJson, readJsonLines, readText } from './files.js';
export { type HookLog, hookCommand, readHookLog } from './hooks.js';
export { type Style, textWhere } from './screen.js';
